package dev.millrace.runtime.format.json;

import com.google.auto.service.AutoService;
import dev.millrace.runtime.connector.spec.Description;
import dev.millrace.runtime.connector.spec.Format;
import dev.millrace.runtime.connector.spec.Option;
import dev.millrace.runtime.connector.spec.OptionType;
import dev.millrace.runtime.connector.spec.Options;
import dev.millrace.runtime.format.DecodeKernel;
import dev.millrace.runtime.format.Decoder;
import dev.millrace.runtime.format.Decoding;
import dev.millrace.runtime.format.EncodeKernel;
import dev.millrace.runtime.format.Encoder;
import dev.millrace.runtime.format.Projection;
import dev.millrace.runtime.job.JobContext;
import dev.millrace.runtime.type.ChangelogMode;
import dev.millrace.runtime.type.Field;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The formats in which each line is a JSON message about a change to a table's rows. */
public abstract class ChangeFormat implements Format {
  static final Option SCHEMA_INCLUDED = Option.flag("schema-include");
  static final Option DATABASES = Option.of("database.include", OptionType.STRING);
  static final Option TABLES = Option.of("table.include", OptionType.STRING);

  private final String name;
  private final List<Option> ownOptions;
  private final ChangeWriter.Envelope adding;
  private final ChangeWriter.Envelope removing;

  /** In the two templates of messages, {@code ROW} stands for the row's object. */
  private ChangeFormat(String name, List<Option> ownOptions, String adding, String removing) {
    this.name = name;
    this.ownOptions = ownOptions;
    this.adding = ChangeWriter.Envelope.of(adding);
    this.removing = ChangeWriter.Envelope.of(removing);
  }

  abstract Decoder decoder(
      Projection projection, Options options, DecodeKernel kernel, ZoneId zone);

  @Override
  public final Description description() {
    List<Option> options = new ArrayList<>(ownOptions);
    options.addAll(
        List.of(
            JsonFormat.IGNORE_ERRORS,
            JsonFormat.TIMESTAMPS,
            JsonFormat.PLAIN_DECIMALS,
            JsonFormat.OMIT_NULLS,
            JsonFormat.NULL_KEYS,
            JsonFormat.NULL_KEY));
    return new Description(
        name, options, List.of(), List.of(), ChangelogMode.RETRACT, ChangelogMode.RETRACT);
  }

  @Override
  public final void check(List<Field> fields, Options options) {
    JsonFormat.checkTypes(fields);
    NameFilter.of(options, DATABASES);
    NameFilter.of(options, TABLES);
  }

  @Override
  public final Decoding decoding(
      Projection projection, Options options, @Nullable DecodeKernel kernel, JobContext context) {
    DecodeKernel generated = Objects.requireNonNull(kernel);
    return () -> decoder(projection, options, generated, context.zone());
  }

  @Override
  public final Encoder encoder(List<Field> fields, Options options, @Nullable EncodeKernel kernel) {
    boolean wrapped = options.flag(SCHEMA_INCLUDED);
    return new ChangeWriter(
        new JsonWriter(fields, options, Objects.requireNonNull(kernel)),
        wrapped ? adding.asPayload() : adding,
        wrapped ? removing.asPayload() : removing);
  }

  /** {@code debezium-json}. */
  @AutoService(Format.class)
  public static final class Debezium extends ChangeFormat {
    public Debezium() {
      super(
          "debezium-json",
          List.of(SCHEMA_INCLUDED),
          "{\"before\":null,\"after\":ROW,\"op\":\"c\"}",
          "{\"before\":ROW,\"after\":null,\"op\":\"d\"}");
    }

    @Override
    Decoder decoder(Projection projection, Options options, DecodeKernel kernel, ZoneId zone) {
      return new DebeziumScanner(projection, options, kernel, zone);
    }
  }

  /** {@code canal-json}. */
  @AutoService(Format.class)
  public static final class Canal extends ChangeFormat {
    public Canal() {
      super(
          "canal-json",
          List.of(DATABASES, TABLES),
          "{\"data\":[ROW],\"type\":\"INSERT\"}",
          "{\"data\":[ROW],\"type\":\"DELETE\"}");
    }

    @Override
    Decoder decoder(Projection projection, Options options, DecodeKernel kernel, ZoneId zone) {
      return new CanalScanner(projection, options, kernel, zone);
    }
  }

  /** {@code maxwell-json}. */
  @AutoService(Format.class)
  public static final class Maxwell extends ChangeFormat {
    public Maxwell() {
      super(
          "maxwell-json",
          List.of(),
          "{\"data\":ROW,\"type\":\"insert\"}",
          "{\"data\":ROW,\"type\":\"delete\"}");
    }

    @Override
    Decoder decoder(Projection projection, Options options, DecodeKernel kernel, ZoneId zone) {
      return new MaxwellScanner(projection, options, kernel, zone);
    }
  }
}
