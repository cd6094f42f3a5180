/**
 * Binds a user's records and methods to queries: the checks and the code behind annotated queries.
 */
package dev.millrace.codegen.binding;
