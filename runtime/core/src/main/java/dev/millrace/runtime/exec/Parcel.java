package dev.millrace.runtime.exec;

import dev.millrace.runtime.batch.Batch;

/** A batch on its way between stages, with the tick of the run that it came from. */
record Parcel(Batch batch, long tick) {}
