/** Builds subqueries, set operations, grouping sets and UNNEST from our simpler plan nodes. */
@NullMarked
package dev.millrace.codegen.plan.relational;

import org.jspecify.annotations.NullMarked;
