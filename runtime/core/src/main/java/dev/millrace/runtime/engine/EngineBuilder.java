package dev.millrace.runtime.engine;

import com.google.auto.service.AutoService;
import dev.millrace.MillraceException;
import dev.millrace.query.Engine;
import dev.millrace.runtime.job.JobContext;
import dev.millrace.runtime.job.Settings;
import java.time.Clock;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** What {@link Engine#builder} finds. */
@AutoService(Engine.Builder.class)
public final class EngineBuilder implements Engine.Builder {
  private final JobContext.Builder context = JobContext.builder();
  private final Map<String, String> placeholders = new HashMap<>();
  private boolean onCaller;
  private Settings settings = Settings.NONE;
  private Consumer<? super MillraceException> onFailure = failure -> {};

  @Override
  public Engine.Builder setting(String key, String value) {
    if (Settings.actsAtCompileTime(key)) {
      throw new MillraceException(
          "the setting '"
              + key
              + "' acts when a query is compiled, so an engine can't change it; remove it");
    }
    settings = settings.with(key, Objects.requireNonNull(value, key));
    return this;
  }

  @Override
  public Engine.Builder placeholder(String name, String value) {
    placeholders.put(name, Objects.requireNonNull(value, "the placeholder " + name + " is null"));
    return this;
  }

  @Override
  public Engine.Builder zone(ZoneId zone) {
    return setting(Settings.ZONE.key(), zone.getId());
  }

  @Override
  public Engine.Builder threads(int threads) {
    if (threads < 1) {
      throw new MillraceException("threads() must be at least 1");
    }
    return setting(Settings.THREADS.key(), Integer.toString(threads));
  }

  @Override
  public Engine.Builder clock(Clock clock) {
    context.clock(Objects.requireNonNull(clock, "clock"));
    return this;
  }

  @Override
  public Engine.Builder onFailure(Consumer<? super MillraceException> callback) {
    onFailure = Objects.requireNonNull(callback, "callback");
    return this;
  }

  @Override
  public Engine.Builder onCallingThread() {
    onCaller = true;
    return this;
  }

  @Override
  public Engine build() {
    Settings chosen = onCaller ? settings.with(Settings.THREADS.key(), "1") : settings;
    JobContext base = chosen.applyTo(context.placeholders(placeholders).build()).build();
    return new LocalEngine(base, Runtime.getRuntime().maxMemory() / 8, onFailure, onCaller);
  }
}
