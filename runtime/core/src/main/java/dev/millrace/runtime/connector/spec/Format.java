package dev.millrace.runtime.connector.spec;

import dev.millrace.runtime.format.DecodeKernel;
import dev.millrace.runtime.format.Decoding;
import dev.millrace.runtime.format.EncodeKernel;
import dev.millrace.runtime.format.Encoder;
import dev.millrace.runtime.format.Projection;
import dev.millrace.runtime.job.JobContext;
import dev.millrace.runtime.type.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value of the {@code format} option. Implementations are found by ServiceLoader. */
public interface Format {
  /** Its option keys are without the format's name: {@code null-literal}. */
  Description description();

  /**
   * Checks what a description can't say.
   *
   * @throws InvalidTableException to refuse the table
   */
  void check(List<Field> fields, Options options);

  /**
   * @param kernel the code generated for this format and projection, if the format has any
   */
  Decoding decoding(
      Projection projection, Options options, @Nullable DecodeKernel kernel, JobContext context);

  /** An encoder for one thread. */
  Encoder encoder(List<Field> fields, Options options, @Nullable EncodeKernel kernel);
}
