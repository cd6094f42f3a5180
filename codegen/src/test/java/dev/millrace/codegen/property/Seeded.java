package dev.millrace.codegen.property;

import net.jqwik.api.AfterFailureMode;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.PropagationMode;
import net.jqwik.api.lifecycle.PropertyAttributes;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;

/**
 * Makes every build try the same cases. The system property {@code properties.seed} chooses others,
 * and {@code properties.scale} multiplies their number.
 */
final class Seeded implements AroundPropertyHook {
  @Override
  public PropagationMode propagateTo() {
    return PropagationMode.ALL_DESCENDANTS;
  }

  @Override
  public PropertyExecutionResult aroundProperty(
      PropertyLifecycleContext context, PropertyExecutor property) throws Throwable {
    PropertyAttributes attributes = context.attributes();
    // Properties that share a generator would otherwise try the same queries.
    long seed = Long.getLong("properties.seed", 0) + context.targetMethod().getName().hashCode();
    attributes.setSeed(Long.toString(seed));
    attributes.setTries(
        attributes.tries().orElseThrow() * Integer.getInteger("properties.scale", 1));
    attributes.setEdgeCases(EdgeCasesMode.NONE);
    attributes.setAfterFailure(AfterFailureMode.RANDOM_SEED);
    return property.execute();
  }
}
