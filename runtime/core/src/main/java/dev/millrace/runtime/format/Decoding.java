package dev.millrace.runtime.format;

/** A format that is set up to read one table. Any thread may call it. */
public interface Decoding {
  /**
   * Finds where to cut a file.
   *
   * @param from the start of a record
   * @return the index after the first line end at or after {@code target} that also ends a record,
   *     or -1 if there is none before {@code limit}
   */
  default int recordEnd(byte[] bytes, int from, int target, int limit) {
    for (int at = target; at < limit; at++) {
      if (RecordScanner.endsLine(bytes[at])) {
        return at + 1;
      }
    }
    return -1;
  }

  /**
   * Looks for a header in a file's first records, which are laid out as a {@link Decoder} needs.
   *
   * @param ownFile whether a sink wrote the file, and so put no header in it
   */
  default Header header(byte[] bytes, int from, int to, boolean ownFile) {
    return Header.NONE;
  }

  /** A decoder for one thread at a time. */
  Decoder newDecoder();
}
