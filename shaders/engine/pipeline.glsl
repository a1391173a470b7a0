// DEPTH generations in registers. An invocation feeds the rows of a column in from top to bottom, BATCH at a
// time. Each generation has a stage, which hands its results to the next, so one load and one store serve them all.
//
// The host defines DEPTH, BATCH, EACH_STAGE(statement), which repeats it for each s below DEPTH, EACH_ROW(statement),
// likewise for each n below BATCH, and SOFTWARE, which is 1 on a software renderer.
//
// The including shader defines fetch_batch, which starts the loads of the next rows, and take_batch, which puts
// them in `batch`. With LOAD_AHEAD, those loads run while the batch before them is stepped.

Stage stages[DEPTH];
Row batch[BATCH];

void fetch_batch();
void take_batch();

// llvmpipe stores one lane at a time, and would move the last gates into that slow loop. Taking the maximum with a
// value that it cannot know prevents this.
uniform uint always_zero;

void start_pipeline() {
  Kept blank = keep_row(blank_row(), uvec4(0), 0u);
  EACH_STAGE(stages[s] = Stage(blank, blank));
  if (LOAD_AHEAD == 1) fetch_batch();
}

void run_stage(inout Stage stage, int y, int generation) {
  EACH_ROW(batch[n] = step_row(stage, batch[n], y + n, generation));
}

// Takes in the rows from y, and leaves in `batch` those from y - DEPTH, DEPTH generations on. A row is right once
// 2 * DEPTH have gone in before it.
void run_pipeline(int y) {
  if (LOAD_AHEAD == 0) fetch_batch();
  take_batch();
  if (LOAD_AHEAD == 1) fetch_batch();
  EACH_ROW(batch[n] = inside_board(batch[n], y + n));
  EACH_STAGE(run_stage(stages[s], y - s, s));
#if SOFTWARE
  EACH_ROW(EACH_PLANE(batch[n].plane[p] = max(batch[n].plane[p], always_zero)));
#endif
}
