package dev.millrace.codegen.golden;

import java.util.List;

/**
 * Statements and the answer they must give.
 *
 * @param modes {@code streaming}, {@code batch} or both
 */
record Case(
    String name, List<String> modes, Check check, List<String> sql, List<String> expected) {}
