/** From the text of a script to the syntax of each statement. */
@NullMarked
package dev.millrace.codegen.parse;

import org.jspecify.annotations.NullMarked;
