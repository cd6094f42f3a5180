package dev.millrace.runtime.format.csv;

import com.google.auto.service.AutoService;
import dev.millrace.runtime.connector.spec.Description;
import dev.millrace.runtime.connector.spec.Format;
import dev.millrace.runtime.connector.spec.InvalidTableException;
import dev.millrace.runtime.connector.spec.Option;
import dev.millrace.runtime.connector.spec.OptionType;
import dev.millrace.runtime.connector.spec.Options;
import dev.millrace.runtime.format.DecodeKernel;
import dev.millrace.runtime.format.Decoding;
import dev.millrace.runtime.format.EncodeKernel;
import dev.millrace.runtime.format.Encoder;
import dev.millrace.runtime.format.Header;
import dev.millrace.runtime.format.Projection;
import dev.millrace.runtime.job.JobContext;
import dev.millrace.runtime.type.ChangelogMode;
import dev.millrace.runtime.type.Field;
import dev.millrace.runtime.type.SqlType;
import dev.millrace.runtime.type.TypeKind;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The {@code csv} format. */
@AutoService(Format.class)
public final class CsvFormat implements Format {
  static final Option DELIMITER = Option.of("field-delimiter", OptionType.CHARACTER, ",");
  static final Option QUOTE = Option.of("quote-character", OptionType.CHARACTER, "\"");
  static final Option NO_QUOTE = Option.flag("disable-quote-character");
  static final Option ESCAPE = Option.of("escape-character", OptionType.CHARACTER);
  static final Option COMMENTS = Option.flag("allow-comments");
  static final Option ELEMENT_DELIMITER =
      Option.of("array-element-delimiter", OptionType.CHARACTER, ";");
  static final Option NULL_LITERAL = Option.of("null-literal", OptionType.STRING);
  static final Option HEADER = Option.choice("header", "auto", "true", "false");
  static final Option IGNORE_ERRORS = Option.flag("ignore-parse-errors");

  private static final List<String> PLANNED =
      List.of(
          "write-bigdecimal-in-scientific-notation",
          "trim-spaces",
          "ignore-trailing-unmappable",
          "allow-trailing-comma",
          "fail-on-missing-columns",
          "empty-string-as-null");

  @Override
  public Description description() {
    List<Option> options =
        List.of(
            DELIMITER,
            QUOTE,
            NO_QUOTE,
            ESCAPE,
            COMMENTS,
            ELEMENT_DELIMITER,
            NULL_LITERAL,
            HEADER,
            IGNORE_ERRORS);
    return new Description(
        "csv", options, PLANNED, List.of(), ChangelogMode.APPEND, ChangelogMode.APPEND);
  }

  @Override
  public void check(List<Field> fields, Options options) {
    for (Field field : fields) {
      SqlType type = field.type();
      if (type.kind() == TypeKind.MAP
          || type.kind() == TypeKind.MULTISET
          || type.fields().stream().anyMatch(part -> part.type().kind().isNested())) {
        throw InvalidTableException.invalid(
            "CSV can't hold column `" + field.name() + "`, of type " + type, "use the json format");
      }
    }
    new CsvDialect(options).check(options);
  }

  @Override
  public Decoding decoding(
      Projection projection, Options options, @Nullable DecodeKernel kernel, JobContext context) {
    CsvDialect dialect = new CsvDialect(options);
    DecodeKernel generated = Objects.requireNonNull(kernel);
    return new Decoding() {
      @Override
      public int recordEnd(byte[] bytes, int from, int target, int limit) {
        return dialect.recordEnd(bytes, from, target, limit);
      }

      @Override
      public Header header(byte[] bytes, int from, int to, boolean ownFile) {
        String wanted = options.string(HEADER);
        if (wanted.equals("false") || (ownFile && wanted.equals("auto"))) {
          return Header.NONE;
        }
        return new CsvHeader(projection.fields(), options).find(newDecoder(), bytes, from, to);
      }

      @Override
      public CsvScanner newDecoder() {
        return new CsvScanner(projection, options, generated, context.zone());
      }
    };
  }

  @Override
  public Encoder encoder(List<Field> fields, Options options, @Nullable EncodeKernel kernel) {
    return new CsvWriter(fields, new CsvDialect(options), Objects.requireNonNull(kernel));
  }
}
