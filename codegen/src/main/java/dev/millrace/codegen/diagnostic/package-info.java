/** What is wrong with a statement, where, and how to fix it, as values that the edge prints. */
@NullMarked
package dev.millrace.codegen.diagnostic;

import org.jspecify.annotations.NullMarked;
