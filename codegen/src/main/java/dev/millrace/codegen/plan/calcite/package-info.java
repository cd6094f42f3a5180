/** Resolves a query with Calcite, and turns the result into our plan. Calcite's types end here. */
@NullMarked
package dev.millrace.codegen.plan.calcite;

import org.jspecify.annotations.NullMarked;
