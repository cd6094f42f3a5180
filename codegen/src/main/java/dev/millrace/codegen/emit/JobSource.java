package dev.millrace.codegen.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.TypeSpec;
import dev.millrace.codegen.plan.node.PlanNode;
import dev.millrace.runtime.job.JobPlan;
import org.jspecify.annotations.Nullable;

/**
 * The Java of a job: one class that implements {@link JobPlan}.
 *
 * @param updateCause the node that makes the result's rows change, or null if they never do
 */
public record JobSource(ClassName className, TypeSpec type, @Nullable PlanNode updateCause) {
  public boolean updates() {
    return updateCause != null;
  }

  /** The source, in ASCII, so that it means the same in any encoding. */
  public String text() {
    String text = JavaFile.builder(className.packageName(), type).build().toString();
    StringBuilder ascii = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < 0x80) {
        ascii.append(c);
      } else {
        ascii.append("\\u").append(java.util.HexFormat.of().toHexDigits(c));
      }
    }
    return ascii.toString();
  }

  public JobPlan load(SourceCompiler compiler) {
    try {
      return compiler
          .compile(className.reflectionName(), text())
          .asSubclass(JobPlan.class)
          .getConstructor()
          .newInstance();
    } catch (ReflectiveOperationException failure) {
      throw new IllegalStateException("a generated class can't be made", failure);
    }
  }
}
