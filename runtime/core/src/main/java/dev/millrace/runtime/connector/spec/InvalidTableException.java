package dev.millrace.runtime.connector.spec;

import dev.millrace.MillraceException;
import dev.millrace.runtime.connector.TableInfo;
import dev.millrace.runtime.util.Spelling;
import java.util.Collection;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A table's definition was refused. The compiler turns this into a diagnostic. */
public final class InvalidTableException extends MillraceException {
  private static final long serialVersionUID = 1L;

  private final String problem;
  private final @Nullable String fix;
  private final boolean unsupported;

  private InvalidTableException(String problem, @Nullable String fix, boolean unsupported) {
    super(fix == null ? problem : problem + "\n  fix: " + fix);
    this.problem = problem;
    this.fix = fix;
    this.unsupported = unsupported;
  }

  public static InvalidTableException invalid(String problem, @Nullable String fix) {
    return new InvalidTableException(problem, fix, false);
  }

  /** Refuses by name something that Flink can do. */
  public static InvalidTableException unsupported(String feature) {
    return new InvalidTableException(feature + " is not supported yet", null, true);
  }

  /** Refuses a name, offering the nearest known one or else all of them. */
  public static InvalidTableException unknown(String what, String name, Collection<String> known) {
    String fix =
        Spelling.nearest(name, known)
            .map(nearest -> "did you mean '" + nearest + "'?")
            .orElse(
                known.isEmpty()
                    ? "remove it"
                    : "use one of " + String.join(", ", new TreeSet<>(known)));
    return invalid("there is no " + what + " '" + name + "'", fix);
  }

  InvalidTableException in(TableInfo table) {
    return new InvalidTableException("table `" + table.name() + "`: " + problem, fix, unsupported);
  }

  public String problem() {
    return problem;
  }

  public @Nullable String fix() {
    return fix;
  }

  /** Whether the table is sound, and it is Millrace that falls short. */
  public boolean isUnsupported() {
    return unsupported;
  }
}
