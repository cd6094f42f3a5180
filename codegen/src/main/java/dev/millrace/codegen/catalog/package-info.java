/** The tables and views that statements can name. */
@NullMarked
package dev.millrace.codegen.catalog;

import org.jspecify.annotations.NullMarked;
