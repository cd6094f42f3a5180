/** Checks calls, aggregates and conversions, and gives each its type. */
@NullMarked
package dev.millrace.codegen.plan.typing;

import org.jspecify.annotations.NullMarked;
