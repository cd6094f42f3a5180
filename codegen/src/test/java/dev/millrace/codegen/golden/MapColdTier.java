package dev.millrace.codegen.golden;

import dev.millrace.runtime.state.ColdTier;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A cold tier in a plain map. Like a real store, it shares no array with its caller. */
public final class MapColdTier implements ColdTier {
  private final Map<byte[], byte[]> entries = new TreeMap<>(Arrays::compareUnsigned);

  @Override
  public List<byte @Nullable []> get(List<byte[]> keys) {
    return keys.stream().map(entries::get).map(v -> v == null ? null : v.clone()).toList();
  }

  @Override
  public void write(List<byte[]> keys, List<byte @Nullable []> values) {
    for (int i = 0; i < keys.size(); i++) {
      byte[] value = values.get(i);
      if (value == null) {
        entries.remove(keys.get(i));
      } else {
        entries.put(keys.get(i).clone(), value.clone());
      }
    }
  }

  @Override
  public void forEach(BiConsumer<byte[], byte[]> action) {
    entries.forEach((key, value) -> action.accept(key.clone(), value.clone()));
  }
}
