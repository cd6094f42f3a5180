package dev.millrace.runtime.type;

/** How a value lies in a column, and in state. The type alone decides. */
public enum Layout {
  /** One long. */
  WORD,
  /** Two longs, which order as a signed high word and then an unsigned low word. */
  WIDE,
  /** A range of bytes. */
  SLICE
}
