package dev.millrace.codegen.golden;

import java.util.List;

/**
 * What some statements gave.
 *
 * @param changes rows as the {@code print} connector writes them: {@code +I[tom, 1]}
 * @param errors the message of each statement that failed
 */
record Output(List<String> changes, List<String> errors) {}
