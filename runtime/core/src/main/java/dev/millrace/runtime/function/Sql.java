package dev.millrace.runtime.function;

import dev.millrace.runtime.type.TypeKind;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The SQL type of a {@link SqlFunction}'s parameter or, on the method, of what it returns. Values
 * are held as {@link TypeKind} says.
 *
 * <ul>
 *   <li>DECIMAL also takes integers, whose scale is 0. As a {@code long} it takes only what fits a
 *       word, and as a {@code Wide} everything.
 *   <li>TIMESTAMP also takes a DATE's midnight, and a TIMESTAMP_LTZ's time on the session's wall
 *       clock. As a {@code long} it leaves out nanoseconds, so a function that needs them has a
 *       {@code Wide} overload.
 * </ul>
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.PARAMETER, ElementType.METHOD})
public @interface Sql {
  /** The kinds that are passed as they are. Others are converted to the first. */
  TypeKind[] value();

  /** The digits of a second in a result. */
  int precision() default 0;

  /** Whether any argument that CAST would convert is taken. */
  boolean casts() default false;
}
