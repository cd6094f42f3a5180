package dev.millrace.processor;

import static com.google.testing.compile.CompilationSubject.assertThat;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import com.google.testing.compile.JavaFileObjects;
import javax.tools.JavaFileObject;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeclaredTableTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
    @DynamicTable(name = "t") record T(List<T> more) {} | T contains itself
    @DynamicTable(name = "t") record T(List<Object> all) {} | java.lang.Object of all
    @DynamicTable(name = "t") record T(@PrimaryKey @Nullable String id) {} | id is part of the key
    @DynamicTable(name = "t") record T(@ColumnName("") int a) {} | name of a is blank
    @DynamicTable(name = "t") record T(int a, @ColumnName("a") int b) {} | `a` is named twice
    @DynamicTable(name = "t", columns = "b INT") record T(int a) {} | takes only computed columns
    @DynamicTable(name = "t", columns = "b AS c + 1") record T(int a) {} | UNKNOWN_COLUMN
    @DynamicTable(name = "t", columns = "b INT METADATA") record T(int a) {} | needs a connector
    record P(int y, int x) {} record R(P at) {} @Queries(tables = Pin.class) interface Q { @Query("SELECT * FROM pins") List<R> all(); } | R.at needs the fields [y, x]
    record R(List<Long> tags) {} @Queries(tables = Pin.class) interface Q { @Query("SELECT * FROM pins") List<R> all(); } | R.tags.element has type long
    """)
  void aMistakeIsReportedOnceOnItsLine(String declaration, String message) {
    JavaFileObject source =
        JavaFileObjects.forSourceLines(
            "shop.Shop",
            "package shop; import dev.millrace.query.*; import java.util.*; class Shop {",
            "record Point(int x, int y) {}",
            "@DynamicTable(name = \"pins\") record Pin(Point at, List<String> tags) {}",
            declaration,
            "}");
    Compilation compilation = Compiler.javac().withProcessors(new QueryProcessor()).compile(source);
    assertThat(compilation).hadErrorContaining(message).inFile(source).onLine(4);
    assertThat(compilation).hadErrorCount(1);
  }
}
