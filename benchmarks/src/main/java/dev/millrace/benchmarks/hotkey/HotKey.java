package dev.millrace.benchmarks.hotkey;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Shows how the cost of a change grows with the rows under its key. */
@Command(name = "hot-key", mixinStandardHelpOptions = true, showDefaultValues = true)
public final class HotKey implements Runnable {
  private static final Duration SAMPLE = Duration.ofMillis(200);
  private static final int SAMPLES = 5;

  @Option(names = "--rows", split = ",", description = "The sizes of the key, from 5000 up.")
  private List<Integer> sizes = List.of(50_000, 500_000, 5_000_000);

  @Option(names = "--only", description = "A regular expression to find in a workload's name.")
  private Pattern only = Pattern.compile("");

  public static void main(String[] args) {
    System.exit(new CommandLine(new HotKey()).execute(args));
  }

  @Override
  public void run() {
    System.out.printf("%-18s", "ns a change");
    sizes.forEach(size -> System.out.printf("%,12d", size));
    System.out.printf("%9s%15s%n", "growth", "rows a change");
    Stream.of(Workload.values())
        .filter(each -> only.matcher(each.title).find())
        .forEach(this::report);
  }

  private void report(Workload workload) {
    System.out.printf("%-18s", workload.title);
    measure(workload, sizes.get(0)); // so that the JIT's work is not charged to the smallest size
    List<Trial.Cost> costs = sizes.stream().map(size -> measure(workload, size)).toList();
    costs.forEach(cost -> System.out.printf("%,12.0f", cost.nanos()));
    Trial.Cost last = costs.get(costs.size() - 1);
    System.out.printf("%8.1fx%15.1f%n", last.nanos() / costs.get(0).nanos(), last.outputRows());
  }

  private static Trial.Cost measure(Workload workload, int size) {
    try (Trial trial = new Trial(workload, size)) {
      return Stream.generate(() -> trial.measure(SAMPLE))
          .limit(SAMPLES)
          .sorted(Comparator.comparingDouble(Trial.Cost::nanos))
          .toList()
          .get(SAMPLES / 2);
    }
  }
}
