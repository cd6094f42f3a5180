/**
 * Properties of random queries on random tables, with DuckDB as the judge of answers.
 * docs/testing.md says how to run them for longer.
 */
package dev.millrace.codegen.property;
