package dev.millrace.runtime.pattern;

import dev.millrace.MillraceException;
import java.util.stream.IntStream;

/**
 * Moves the current key's attempts over its rows. Every row may begin one, and of those that begin
 * at one row, the first to be complete is the match.
 *
 * <p>A long run would have every row visit an attempt for each row before it. So attempts that are
 * deep in a loop are shelved for as long as one test shows that they all just take the row.
 */
final class Automaton {
  /** How many partial matches a key may have, beyond one for each variable and kept row. */
  static final int MOST_EXTRA_ATTEMPTS = 100_000;

  /** So few attempts are visited faster than they are shelved. */
  private static final int FEW_ATTEMPTS = 8;

  private final PatternVariable[] variables;
  private final VariableDefinition[] definitions;
  private final boolean[] prefersFewer;
  private final int lastRequired;
  private final int lastGreedy;
  private final KeyState state;
  private final Classifier classifier;
  private final Attempt attempt;
  private final Attempt other;
  private final Attempt best;
  private boolean hasBest;
  private Attempts next;

  Automaton(MatchRecognize spec, KeyState state, Classifier classifier) {
    RowPattern pattern = spec.pattern();
    this.state = state;
    this.classifier = classifier;
    variables = pattern.variables().toArray(PatternVariable[]::new);
    definitions = spec.definitions().toArray(VariableDefinition[]::new);
    prefersFewer = pattern.prefersFewer();
    lastRequired = pattern.lastRequired();
    lastGreedy =
        IntStream.range(0, variables.length).filter(i -> variables[i].greedy()).max().orElse(-1);
    attempt = new Attempt(pattern);
    other = new Attempt(pattern);
    best = new Attempt(pattern);
    next = new Attempts(pattern);
  }

  /** Whether a row with these flags may be the first of a match. */
  boolean mayBegin(long flags) {
    int first = Long.numberOfTrailingZeros(flags);
    for (int i = 0; i < Math.min(first, variables.length); i++) {
      if (variables[i].min() > 0) {
        return false;
      }
    }
    return true;
  }

  /** Offers the key's newest row to its attempts. */
  void advance(long flags, long time) {
    long row = state.endRow() - 1;
    classifier.follow(flags);
    boolean many = state.awake.size() > FEW_ATTEMPTS;
    for (int i = 0; i < variables.length; i++) {
      if (variables[i].loops() && (many || state.looping[i].size() > 0)) {
        loopTogether(i, row);
      }
    }
    Attempts awake = state.awake;
    if (mayBegin(flags)) {
      attempt.begin(row, time);
      awake.add(attempt);
    }
    next.resize(0);
    for (int i = 0; i < awake.size(); i++) {
      offer(awake.get(i, attempt), row);
      settleIfLastOfItsStart(i);
    }
    state.awake = next;
    next = awake;
    if (state.awake.size() > FEW_ATTEMPTS) {
      requireRoom();
    }
  }

  /** Ends the attempts that began at or before a time. Those that need no more rows are matches. */
  void expire(long time) {
    for (Shelf shelf : state.looping) {
      int count = 0;
      while (count < shelf.size() && shelf.get(count, attempt).words[Attempt.TIME] <= time) {
        count++;
      }
      shelf.moveTo(state.awake, count, attempt);
    }
    Attempts awake = state.awake;
    long firstKept = Shelf.NONE;
    next.resize(0);
    for (int i = 0; i < awake.size(); i++) {
      if (awake.get(i, attempt).words[Attempt.TIME] > time) {
        firstKept = attempt.start();
        break;
      }
      int variable = attempt.variable();
      if (variable >= lastRequired && attempt.taken(state.endRow()) >= variables[variable].min()) {
        complete(attempt, state.endRow());
      }
      settleIfLastOfItsStart(i);
    }
    awake.dropBefore(firstKept);
  }

  private void offer(Attempt offered, long row) {
    for (int index = offered.variable(); index < variables.length; index++) {
      PatternVariable variable = variables[index];
      long taken = offered.taken(row);
      boolean hasRoom = taken < variable.max();
      boolean holds = (hasRoom || variable.greedy()) && classifier.holds(offered);
      if (holds && hasRoom) {
        take(offered, row, taken + 1);
      }
      if (holds && !hasRoom && index >= lastRequired) {
        break;
      }
      boolean keepsRow =
          variable.greedy() || (hasRoom && index > lastRequired && !variable.reluctant());
      if (taken < variable.min() || (holds && keepsRow)) {
        return;
      }
      offered.enterNext(row);
    }
    complete(offered, row);
  }

  private void take(Attempt taker, long row, long taken) {
    int index = taker.variable();
    PatternVariable variable = variables[index];
    boolean wantsMore = index < lastGreedy || (index == lastGreedy && taken < variable.max());
    if (index >= lastRequired && taken >= variable.min() && !wantsMore) {
      complete(taker, row + 1);
      return;
    }
    if (definitions[index].forgets() && isDeep(taker, index, row + 1)) {
      for (int i = next.size() - 1; i >= 0 && next.start(i) == taker.start(); i--) {
        if (isDeep(next.get(i, other), index, row + 1)) {
          if (taker.beats(other, prefersFewer)) {
            next.set(i, taker);
          }
          return;
        }
      }
    }
    next.add(taker);
  }

  private void complete(Attempt completed, long end) {
    other.set(completed.words, 0);
    other.complete(end);
    if (!hasBest || other.beats(best, prefersFewer)) {
      best.set(other.words, 0);
      hasBest = true;
    }
  }

  /** A row begins at most one match, so its other attempts go when one is complete. */
  private void settleIfLastOfItsStart(int index) {
    Attempts awake = state.awake;
    if (!hasBest || (index + 1 < awake.size() && awake.start(index + 1) == best.start())) {
      return;
    }
    hasBest = false;
    while (next.size() > 0 && next.start(next.size() - 1) == best.start()) {
      next.resize(next.size() - 1);
    }
    for (Shelf shelf : state.looping) {
      shelf.dropAll(best.start());
    }
    state.complete.add(best);
  }

  /** Shelves the attempts that are deep in a loop if they all just take the row, or wakes them. */
  private void loopTogether(int variable, long row) {
    Shelf shelf = state.looping[variable];
    Attempts awake = state.awake;
    boolean found = shelf.size() > 0 && isDeep(shelf.get(0, attempt), variable, row);
    for (int i = 0; !found && i < awake.size(); i++) {
      found = isDeep(awake.get(i, attempt), variable, row);
    }
    if (!found || !allJustTake(attempt, row)) {
      shelf.moveTo(awake, shelf.size(), attempt);
      return;
    }
    int kept = 0;
    for (int i = 0; i < awake.size(); i++) {
      if (isDeep(awake.get(i, attempt), variable, row)) {
        shelve(attempt, shelf);
      } else {
        awake.set(kept++, attempt);
      }
    }
    awake.resize(kept);
  }

  private boolean allJustTake(Attempt sample, long row) {
    if (!classifier.holdsForAll(sample)) {
      return false;
    } else if (variables[sample.variable()].greedy()) {
      return true;
    }
    while (sample.variable() + 1 < variables.length) {
      sample.enterNext(row);
      if (!classifier.failsForAll(sample)) {
        return false;
      } else if (variables[sample.variable()].min() > 0) {
        return true;
      }
    }
    return false;
  }

  private void shelve(Attempt shelved, Shelf shelf) {
    int twin = definitions[shelved.variable()].forgets() ? shelf.indexOf(shelved.start()) : -1;
    if (twin >= 0) {
      if (!shelved.beats(shelf.get(twin, other), prefersFewer)) {
        return;
      }
      shelf.remove(twin);
    }
    shelf.add(shelved);
  }

  private boolean isDeep(Attempt tested, int variable, long row) {
    return tested.variable() == variable && tested.taken(row) >= definitions[variable].depth();
  }

  private void requireRoom() {
    long rows = state.endRow() - state.firstRow();
    long attempts = (long) state.awake.size() + state.loopingCount();
    if (attempts > rows * variables.length + MOST_EXTRA_ATTEMPTS) {
      throw new MillraceException(
          "MATCH_RECOGNIZE has too many partial matches: "
              + attempts
              + " among "
              + rows
              + " rows of one partition; add WITHIN, bound the quantifiers, or define the"
              + " variables so that fewer of them accept the same row");
    }
  }
}
