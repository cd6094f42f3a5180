package dev.millrace.runtime.function;

import dev.millrace.runtime.text.Ascii;
import dev.millrace.runtime.value.Slice;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Text that every match of a regular expression holds.
 *
 * @param maxLead the most characters that a match can have before the text
 */
record RequiredLiteral(Slice text, long maxLead) {
  /** More characters than any string has. */
  private static final long UNBOUNDED = Integer.MAX_VALUE;

  private static final int NOT_LITERAL = -1;

  /** The longest such text in a valid pattern; null if there is none, or the syntax is unusual. */
  static @Nullable RequiredLiteral of(String pattern) {
    Parser parser = new Parser(pattern);
    List<Atom> atoms = parser.alternatives();
    RequiredLiteral best = null;
    StringBuilder run = new StringBuilder();
    long lead = 0;
    for (int i = 0; parser.understood && i <= atoms.size(); i++) {
      if (i < atoms.size() && atoms.get(i).literal != NOT_LITERAL) {
        run.append((char) atoms.get(i).literal);
        continue;
      }
      if (run.length() > (best == null ? 0 : best.text.length)) {
        best = new RequiredLiteral(ByteSearch.needle(run.toString()), lead);
      }
      lead += run.length() + (i < atoms.size() ? atoms.get(i).maxLength : 0);
      run.setLength(0);
    }
    return best;
  }

  /** One ASCII character, or anything else of which only the greatest length is known. */
  private record Atom(int literal, long maxLength) {
    static List<Atom> opaque(long maxLength) {
      return List.of(new Atom(NOT_LITERAL, Math.min(maxLength, UNBOUNDED)));
    }

    static long maxLength(List<Atom> atoms) {
      return Math.min(atoms.stream().mapToLong(Atom::maxLength).sum(), UNBOUNDED);
    }
  }

  /** Reads the common syntax, and gives up at flags, quoting, back references and the like. */
  private static final class Parser {
    private final String pattern;
    private int at;
    private boolean understood = true;

    Parser(String pattern) {
      this.pattern = pattern;
    }

    List<Atom> alternatives() {
      List<Atom> atoms = sequence();
      while (take("|")) {
        atoms = Atom.opaque(Math.max(Atom.maxLength(atoms), Atom.maxLength(sequence())));
      }
      return atoms;
    }

    private List<Atom> sequence() {
      List<Atom> atoms = new ArrayList<>();
      while (at < pattern.length() && "|)".indexOf(pattern.charAt(at)) < 0) {
        atoms.addAll(quantified(term()));
      }
      return atoms;
    }

    private List<Atom> term() {
      int character = pattern.codePointAt(at);
      at += Character.charCount(character);
      return switch (character) {
        case '(' -> group();
        case '[' -> characterClass();
        case '\\' -> escape(pattern.charAt(at++));
        case '^', '$' -> Atom.opaque(0);
        case '.' -> Atom.opaque(1);
        case '{', '*', '+', '?' -> giveUp();
        default -> character < 0x80 ? List.of(new Atom(character, 1)) : Atom.opaque(1);
      };
    }

    private List<Atom> group() {
      boolean looksAround = take("?=") || take("?!") || take("?<=") || take("?<!");
      if (!looksAround && take("?<")) {
        at = pattern.indexOf('>', at) + 1;
      } else if (!looksAround && !take("?:") && take("?")) {
        return giveUp();
      }
      List<Atom> atoms = alternatives();
      take(")");
      return looksAround ? Atom.opaque(0) : atoms;
    }

    private List<Atom> characterClass() {
      take("^");
      for (int first = at; at < pattern.length(); ) {
        char character = pattern.charAt(at++);
        if (character == '\\') {
          escape(pattern.charAt(at++));
        } else if (character == '[' || (character == ']' && at - 1 == first)) {
          return giveUp();
        } else if (character == ']') {
          break;
        }
      }
      return Atom.opaque(1);
    }

    private List<Atom> escape(char character) {
      if ("dDwWsShHvVtnrf".indexOf(character) >= 0) {
        return Atom.opaque(1);
      } else if ("bBAzZ".indexOf(character) >= 0 && !pattern.startsWith("{", at)) {
        return Atom.opaque(0);
      }
      boolean plain = character < 0x80 && !Character.isLetterOrDigit(character);
      return plain ? List.of(new Atom(character, 1)) : giveUp();
    }

    private List<Atom> quantified(List<Atom> atoms) {
      long times;
      if (take("?")) {
        times = 1;
      } else if (take("*") || take("+")) {
        times = UNBOUNDED;
      } else if (take("{")) {
        int close = pattern.indexOf('}', at);
        String most = pattern.substring(Math.max(at, pattern.lastIndexOf(',', close) + 1), close);
        if (!most.chars().allMatch(Ascii::isDigit)) {
          return giveUp();
        }
        times = most.isEmpty() ? UNBOUNDED : Long.parseLong(most);
        at = close + 1;
      } else {
        return atoms;
      }
      if (!take("?")) {
        take("+");
      }
      return Atom.opaque(Atom.maxLength(atoms) * times);
    }

    private boolean take(String text) {
      boolean found = pattern.startsWith(text, at);
      at += found ? text.length() : 0;
      return found;
    }

    private List<Atom> giveUp() {
      understood = false;
      at = pattern.length();
      return List.of();
    }
  }
}
