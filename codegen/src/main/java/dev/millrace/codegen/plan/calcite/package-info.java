/**
 * Resolves a query with Calcite, and turns the result into our plan. Calcite's types end here.
 *
 * <p>Calcite does what is relational: scopes, stars, grouping checks, and the order of operators.
 * It does nothing that is scalar. Before it validates, every call and literal is given an operator
 * that it knows nothing of, and that asks our function catalog for its type. So there is one set of
 * type rules, nothing is coerced or simplified, and a new function needs no change here.
 *
 * <p>A new relational operator is let through in {@code QueryLowering} and read in {@code
 * RelReader}; a new kind of expression, in {@code ExpressionLowering} and {@code RexReader}.
 */
@NullMarked
package dev.millrace.codegen.plan.calcite;

import org.jspecify.annotations.NullMarked;
