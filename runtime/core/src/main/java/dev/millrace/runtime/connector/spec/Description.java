package dev.millrace.runtime.connector.spec;

import dev.millrace.runtime.type.ChangelogMode;
import dev.millrace.runtime.type.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that the {@link TableValidator} needs to know of a connector or a format.
 *
 * @param planned the keys of Flink's options that are not honoured yet, and so are refused by name
 * @param metadata what a source can tell of each row, named by key
 * @param reads the changes that a source gives; null if it can't be read
 * @param writes the changes that a sink takes; null if it can't be written
 */
public record Description(
    String name,
    List<Option> options,
    List<String> planned,
    List<Field> metadata,
    @Nullable ChangelogMode reads,
    @Nullable ChangelogMode writes) {}
