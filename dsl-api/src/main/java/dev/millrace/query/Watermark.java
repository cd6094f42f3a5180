package dev.millrace.query;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Makes a timestamp the table's event time, by which windows close. */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.RECORD_COMPONENT, ElementType.METHOD})
public @interface Watermark {
  /** How far rows may be out of order: a whole number and one of ms, s, min, h or d. */
  String delay() default "0s";
}
