package dev.millrace.samples.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.MillraceException;
import dev.millrace.query.DynamicTable;
import dev.millrace.query.Engine;
import dev.millrace.query.Input;
import dev.millrace.query.Queries;
import dev.millrace.query.Query;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What batch methods return, and queries that read other queries. */
class ReturnTypesTest {
  /** As JSpecify's, which a program may use. */
  interface TypeUse {
    @Target(ElementType.TYPE_USE)
    @interface Nullable {}
  }

  @DynamicTable(name = "books")
  record Book(String title, int pages) {}

  @Queries(tables = Book.class)
  interface Library {
    @Query("SELECT * FROM books WHERE pages > :pages")
    Book longerThan(int pages);

    @Query("SELECT * FROM books WHERE pages > :pages")
    Optional<Book> anyLongerThan(int pages);

    @Query("SELECT MAX(pages) FROM books WHERE title = :title")
    Optional<Integer> pages(String title);

    @Query("SELECT MIN(title) FROM books WHERE pages > :pages")
    @dev.millrace.query.Nullable
    String firstTitle(int pages);

    @Query("SELECT title FROM books ORDER BY pages DESC")
    Stream<String> titles();

    @Query("SELECT NULLIF(title, 'Emma') FROM books ORDER BY pages")
    List<@TypeUse.Nullable String> titlesButEmma();

    @Query("SELECT COUNT(*) FROM thick_titles")
    long countThick();

    @Query(view = "thick_titles", value = "SELECT title FROM thick")
    List<String> thickTitles();

    @Query(view = "thick", value = "SELECT * FROM books WHERE pages > 300")
    List<Book> thick();
  }

  private final Engine engine = Engine.create();
  private final Input<Book> books = engine.input(Book.class);
  private final Library library = engine.queries(Library.class);

  @BeforeEach
  void addBooks() {
    engine.start();
    books.add(new Book("Candide", 120));
    books.add(new Book("Emma", 470));
    engine.flush();
  }

  @AfterEach
  void close() {
    engine.close();
  }

  @Test
  void aSingleRowMustBeTheOnlyOne() {
    assertThat(library.longerThan(200)).isEqualTo(new Book("Emma", 470));
    assertThatThrownBy(() -> library.longerThan(500))
        .isInstanceOf(MillraceException.class)
        .hasMessageContaining("Library.longerThan must return a row");
    assertThatThrownBy(() -> library.longerThan(0)).hasMessageContaining("its query gave 2");
  }

  @Test
  void anOptionalIsEmptyForNoRowOrNull() {
    assertThat(library.anyLongerThan(500)).isEmpty();
    assertThat(library.pages("Ulysses")).isEmpty();
    assertThat(library.pages("Emma")).contains(470);
    assertThatThrownBy(() -> library.anyLongerThan(0)).hasMessageContaining("its query gave 2");
  }

  @Test
  void valuesNeedNoRecord() {
    assertThat(library.titles()).containsExactly("Emma", "Candide");
    assertThat(library.titlesButEmma()).containsExactly("Candide", null);
    assertThat(library.firstTitle(0)).isEqualTo("Candide");
    assertThat(library.firstTitle(500)).isNull();
  }

  @Test
  void aQueryReadsViewsDeclaredAfterIt() {
    assertThat(library.countThick()).isEqualTo(1);
    assertThat(library.thickTitles()).containsExactly("Emma");
    assertThat(library.thick()).containsExactly(new Book("Emma", 470));
  }
}
