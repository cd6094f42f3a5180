package dev.millrace.codegen.plan.trait;

import dev.millrace.codegen.plan.node.Over;
import java.util.Map;

/** The traits of functions over an OVER window. */
public final class OverTraits {
  /** When a row is given. */
  public enum Timing {
    /** At once, for good. */
    ARRIVAL,
    /** When the watermark reaches it. */
    WATERMARK,
    /** When its partition is complete. */
    CLOSING,
    /** At once, and again whenever its results change. */
    UPDATING
  }

  private OverTraits() {}

  public static Timing timing(Over over, TraitAnalysis analysis) {
    Traits input = analysis.of(over.input());
    if (RankTraits.closing(over.input(), over.keys(), analysis).isPresent()) {
      return Timing.CLOSING;
    } else if (over.looksAhead() || !RankTraits.followsTime(over.order(), input)) {
      return Timing.UPDATING;
    }
    return input.is(over.order().get(0).column(), TimeRole.Kind.EVENT)
        ? Timing.WATERMARK
        : Timing.ARRIVAL;
  }

  static Traits over(Over over, TraitAnalysis analysis) {
    Traits input = analysis.of(over.input());
    return switch (timing(over, analysis)) {
      case ARRIVAL -> input;
      case WATERMARK -> RankTraits.heldBack(over.input(), over.order().get(0).column(), analysis);
      case CLOSING -> RankTraits.heldBack(over.input(), RankTraits.NO_COLUMN, analysis);
      case UPDATING -> new Traits(analysis.updateCause(over, true), input.uniqueKeys(), Map.of());
    };
  }
}
