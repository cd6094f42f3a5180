package dev.millrace.runtime.pattern;

import dev.millrace.runtime.calc.CalcTransform;
import java.util.List;

/** A generated filter over a row of operands. */
public record OperandFilter(List<Operand> operands, CalcTransform filter) {}
