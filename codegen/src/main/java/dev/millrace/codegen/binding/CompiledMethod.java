package dev.millrace.codegen.binding;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.JavaFile;
import dev.millrace.runtime.engine.CompiledQuery;
import dev.millrace.runtime.type.SortKey;
import java.util.List;

/**
 * A {@code @Query} method that has been checked, and its job.
 *
 * @param plan the source of the class {@code planName}
 * @param columns the result's column for each of the record's components
 * @param key as {@link CompiledQuery} has it, and likewise {@code order}
 * @param tables the names of the tables that it reads
 */
public record CompiledMethod(
    QueryMethod method,
    ClassName planName,
    JavaFile plan,
    List<Integer> columns,
    List<Integer> key,
    List<SortKey> order,
    List<String> tables) {}
