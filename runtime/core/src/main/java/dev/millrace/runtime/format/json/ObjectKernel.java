package dev.millrace.runtime.format.json;

/** The part of a generated JSON decoder that reads one object, wherever on its line that lies. */
public interface ObjectKernel {
  /** Fills the scanner's current row, and returns the position after the object. */
  int readObject(JsonScanner scanner, int at);
}
