package dev.millrace.codegen.emit;

import com.palantir.javapoet.CodeBlock;
import dev.millrace.codegen.plan.node.PlanNode;
import dev.millrace.runtime.type.ChangelogMode;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.function.Function;

/** The nodes of a job that have been wired, so that one with several consumers runs once. */
final class Flows {
  private record Wired(CodeBlock flow, ChangelogMode mode) {}

  private final IdentityHashMap<PlanNode, Wired> wired = new IdentityHashMap<>();
  private final Set<PlanNode> retracting = Collections.newSetFromMap(new IdentityHashMap<>());
  private boolean outdated;

  /** The node's flow, which {@code wiring} makes on the first call. */
  CodeBlock of(
      PlanNode node,
      ChangelogMode needed,
      boolean updates,
      Function<ChangelogMode, CodeBlock> wiring) {
    Wired known = wired.get(node);
    if (known == null) {
      ChangelogMode mode = retracting.contains(node) ? ChangelogMode.RETRACT : needed;
      known = new Wired(wiring.apply(mode), mode);
      wired.put(node, known);
    } else if (updates
        && needed == ChangelogMode.RETRACT
        && known.mode() != ChangelogMode.RETRACT) {
      outdated |= retracting.add(node);
    }
    return known.flow();
  }

  /**
   * Whether the job must be wired anew, because a later consumer needed old rows that the first did
   * not. If so, this forgets all but which nodes must give them.
   */
  boolean restart() {
    boolean again = outdated;
    outdated = false;
    if (again) {
      wired.clear();
    }
    return again;
  }

  /**
   * The changes that a node was wired to give. One that is a part of its consumer holds nothing
   * back.
   */
  ChangelogMode mode(PlanNode node) {
    Wired known = wired.get(node);
    return known == null ? ChangelogMode.RETRACT : known.mode();
  }
}
