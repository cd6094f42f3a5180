package dev.millrace.codegen.golden;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A {@code .cases} file, whose format the README beside those files describes. */
record CaseFile(Map<String, List<String>> dataFiles, List<String> setup, List<Case> cases) {
  private static final Splitter WORDS = Splitter.on(' ').trimResults().omitEmptyStrings();

  static CaseFile parse(String text) {
    var file = new CaseFile(new LinkedHashMap<>(), new ArrayList<>(), new ArrayList<>());
    List<String> section = null;
    for (String line : text.lines().toList()) {
      if (line.startsWith("@file ")) {
        String name = WORDS.splitToList(line).get(1);
        section = file.dataFiles.computeIfAbsent(name, unused -> new ArrayList<>());
      } else if (line.startsWith("@setup")) {
        section = file.setup;
      } else if (line.startsWith("@case ")) {
        section = file.addCase(line).sql();
      } else if (line.startsWith("@expect")) {
        checkArgument(!file.cases.isEmpty(), "@expect comes before any @case");
        section = file.cases.get(file.cases.size() - 1).expected();
      } else if (!line.isBlank() && !line.startsWith("#")) {
        checkArgument(section != null, "this line is in no section: %s", line);
        section.add(line);
      }
    }
    return file;
  }

  void writeDataFiles(Path folder) throws IOException {
    for (Map.Entry<String, List<String>> data : dataFiles.entrySet()) {
      Path file = folder.resolve(data.getKey());
      Files.createDirectories(file.getParent());
      Files.writeString(file, data.getValue().stream().map(line -> line + "\n").collect(joining()));
    }
  }

  private Case addCase(String header) {
    List<String> words = WORDS.splitToList(header);
    checkArgument(words.size() == 4, "expected @case NAME MODE CHECK: %s", header);
    String name = words.get(1);
    checkArgument(
        cases.stream().noneMatch(other -> other.name().equals(name)), "a second case: %s", name);
    List<String> modes =
        switch (words.get(2)) {
          case "streaming", "batch" -> List.of(words.get(2));
          case "both" -> List.of("streaming", "batch");
          default -> throw new IllegalArgumentException("unknown mode: " + header);
        };
    Check check = Check.valueOf(words.get(3).toUpperCase(Locale.ROOT));
    var added = new Case(name, modes, check, new ArrayList<>(), new ArrayList<>());
    cases.add(added);
    return added;
  }
}
