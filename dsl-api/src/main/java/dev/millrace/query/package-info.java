/**
 * Annotated queries: SQL that is checked and compiled with the program. Declare tables with {@link
 * dev.millrace.query.DynamicTable} and queries with {@link dev.millrace.query.Queries}, and run
 * them on an {@link dev.millrace.query.Engine}.
 */
package dev.millrace.query;
