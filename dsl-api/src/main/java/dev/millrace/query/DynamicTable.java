package dev.millrace.query;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares a table whose rows are this record. The component {@code userId} is the column {@code
 * user_id}, and is NOT NULL unless marked {@code @Nullable}.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface DynamicTable {
  /** The name that queries use. */
  String name();

  /** How columns are named, those of nested records too. */
  Naming naming() default Naming.SNAKE_CASE;

  /**
   * Computed and metadata columns, which follow the record's own, each as CREATE TABLE spells it:
   * {@code "arrived AS PROCTIME()"}. One entry may be a {@code WATERMARK FOR} clause.
   */
  String[] columns() default {};

  /**
   * The connector's options, each as {@code key=value}. A table that the program {@linkplain
   * Engine#input feeds} needs none.
   */
  String[] options() default {};
}
