package dev.millrace.runtime.job;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Builds the collections that generated code has no literals for. */
public final class Wiring {
  private Wiring() {}

  @SuppressWarnings("unchecked") // the emitter wrote the elements from a list of this type
  public static <T> List<T> joined(Object[]... parts) {
    List<T> all = new ArrayList<>();
    for (Object[] part : parts) {
      for (Object element : part) {
        all.add((T) element);
      }
    }
    return all;
  }

  public static Map<String, String> map(List<String> keysAndValues) {
    Map<String, String> map = new LinkedHashMap<>();
    for (int i = 0; i < keysAndValues.size(); i += 2) {
      map.put(keysAndValues.get(i), keysAndValues.get(i + 1));
    }
    return map;
  }
}
