package dev.millrace.benchmarks.nexmark;

import java.time.LocalDateTime;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Generates the auction site of Nexmark (Tucker, Tufte, Papadimos and Maier): people, auctions and
 * bids, 1 : 3 : 46, with hot keys. The same count always gives the same events.
 */
public final class Events {
  /** Takes each event as a row of Longs, Strings and LocalDateTimes. */
  public interface Listener {
    void row(Table table, Object... values);
  }

  private static final long SEED = 1;
  private static final double EVENTS_PER_MILLISECOND = 100;

  /** Small inputs are spread over this long, so that their windows close too. */
  private static final double SHORTEST_RUN_MILLIS = 50_000;

  private static final LocalDateTime START = LocalDateTime.of(2024, 3, 1, 7, 59, 40);
  private static final List<String> STATES = List.of("AZ", "CA", "ID", "OR", "WA", "WY");
  private static final List<String> BIG_CHANNELS = List.of("Search", "Social", "Mail", "Store");
  private static final int CHANNELS = 10_000;

  private final Random random = new Random(SEED);
  private final List<String> urls = IntStream.range(0, CHANNELS).mapToObj(this::url).toList();
  private final double rate;
  private final Listener listener;
  private long person = 999;
  private long auction = 999;

  private Events(int count, Listener listener) {
    this.rate = Math.min(EVENTS_PER_MILLISECOND, count / SHORTEST_RUN_MILLIS);
    this.listener = listener;
  }

  public static void generate(int count, Listener listener) {
    Events events = new Events(count, listener);
    for (int event = 0; event < count; event++) {
      long now = (long) (event / events.rate);
      switch (event % 50) {
        case 0 -> events.person(now);
        case 1, 2, 3 -> events.auction(now);
        default -> events.bid(now);
      }
    }
  }

  private void person(long now) {
    listener.row(
        Table.PERSON,
        ++person,
        text(5) + " " + text(7),
        text(7) + "@example.com",
        text(19),
        text(8),
        STATES.get(random.nextInt(STATES.size())),
        time(now),
        text(130));
  }

  private void auction(long now) {
    long opening = price();
    listener.row(
        Table.AUCTION,
        ++auction,
        text(12),
        text(50),
        opening,
        opening + price(),
        time(now),
        time(now + 1 + random.nextInt((int) (3300 / rate))),
        pick(person, 75, 1000),
        10L + random.nextInt(5),
        text(390));
  }

  private void bid(long now) {
    int channel = random.nextInt(random.nextBoolean() ? BIG_CHANNELS.size() : CHANNELS);
    listener.row(
        Table.BID,
        pick(auction, 50, 100),
        pick(person, 75, 1000),
        price(),
        channel < BIG_CHANNELS.size() ? BIG_CHANNELS.get(channel) : "channel-" + channel,
        urls.get(channel),
        time(now),
        text(68));
  }

  private String url(int channel) {
    String page =
        "https://shop.example.com/%s/%s/%s/item.htm?query=1".formatted(text(4), text(4), text(4));
    boolean tagged = channel >= BIG_CHANNELS.size() && random.nextInt(10) > 0;
    return tagged ? page + "&channel_id=" + random.nextInt(1 << 30) : page;
  }

  /**
   * The current hot id with the given chance, or else one of the newest ids, a few not made yet.
   */
  private long pick(long newest, int hotPercent, int active) {
    return random.nextInt(100) < hotPercent
        ? newest - newest % 100
        : Math.max(1000, newest + 10 - random.nextInt(active + 10));
  }

  private long price() {
    return Math.round(Math.pow(10, 2 + 6 * random.nextDouble()));
  }

  private static LocalDateTime time(long millis) {
    return START.plusNanos(millis * 1_000_000);
  }

  private String text(int meanLength) {
    int spread = meanLength / 5;
    char[] letters = new char[meanLength - spread + random.nextInt(2 * spread + 1)];
    for (int i = 0; i < letters.length; i++) {
      letters[i] = (char) ('a' + random.nextInt(26));
    }
    return new String(letters);
  }
}
