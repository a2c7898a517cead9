/* triadic: exact clustering spectra of growing and changing networks. This header is C99.
 *
 * Errors. A call that can fail returns a triadic_status. After a failure triadic_last_error() says
 * why, outputs are untouched, and every handle is still consistent and usable. The library never
 * aborts, exits, prints or installs a signal handler.
 *
 * Ownership. A handle that a call hands out is yours until you pass it to its _free call, which
 * accepts NULL. Handles do not refer to each other and may be freed in any order. Calls copy what
 * they keep of their arguments. Pointers into a table last as long as the table.
 *
 * Threads. Different handles may be used from different threads at once. An engine serves one call
 * at a time and answers another with TRIADIC_BUSY; only triadic_cancel may overlap. Options and
 * tables may be read by many threads while none changes them. No thread outlives the call that
 * started it, so a process may fork between calls. The locks on files stay with the parent.
 *
 * Options. Settings are text, set by name on a triadic_options; triadic_catalog lists them. A call
 * checks and uses those in its scopes and ignores the rest. NULL stands for no options.
 */
#ifndef TRIADIC_H
#define TRIADIC_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Versions and errors ---- */

#define TRIADIC_ABI_VERSION 1

/* The release, such as "0.1.0". */
const char* triadic_version(void);

/* The TRIADIC_ABI_VERSION that the library was built with. */
uint32_t triadic_abi_version(void);

typedef int32_t triadic_status;
enum {
  TRIADIC_OK = 0,
  TRIADIC_INVALID_ARGUMENT = 1, /* The message names the argument or option. */
  TRIADIC_OUT_OF_MEMORY = 2,    /* Beyond memory_limit, or what the system has at hand. */
  TRIADIC_OVERFLOW = 3,         /* A count would pass its limit. */
  TRIADIC_CANCELLED = 4,
  TRIADIC_BUSY = 5,         /* The engine or file is in use. */
  TRIADIC_IO_ERROR = 6,     /* A file or callback failed. */
  TRIADIC_BAD_DATA = 7,     /* Input is damaged or makes no sense. */
  TRIADIC_INCOMPATIBLE = 8, /* A snapshot is too new, or contradicts the options. */
  TRIADIC_NOT_FOUND = 9,    /* There is no such node. */
  TRIADIC_INTERNAL = 10     /* A fault in the library. */
};

/* Why this thread's latest failed call failed. Valid until its next failure. */
const char* triadic_last_error(void);

/* ---- Options ---- */

typedef struct triadic_options triadic_options;

triadic_status triadic_options_new(triadic_options** options);
void triadic_options_free(triadic_options* options);

/* Sets an option, or unsets it if `value` is NULL. An unknown name is refused here, and an unfit
 * value by the call that uses it. Counts may be written as "1e6". */
triadic_status triadic_options_set(triadic_options* options, const char* name, const char* value);

/* Refuses an option that a call would ignore; use it on what users give. `calls` is one or more of
 * these, with spaces between: growth, estimate, stream, read, configure, query (also for a
 * timeline), draw, load, checkpoint, write, or the name of a study. */
triadic_status triadic_options_check(const triadic_options* options, const char* calls);

/* Reads an option of type count, or its default. */
triadic_status triadic_options_get_count(const triadic_options* options, const char* name,
                                         uint64_t* count);

/* ---- Tables ---- */

/* Named, typed columns of equal length. A table owns its data and outlives its engine. */
typedef struct triadic_table triadic_table;

typedef int32_t triadic_type;
enum { TRIADIC_INT64 = 0, TRIADIC_UINT64 = 1, TRIADIC_FLOAT64 = 2, TRIADIC_TEXT = 3 };

void triadic_table_free(triadic_table* table);

/* Both give 0 for NULL. */
uint64_t triadic_table_rows(const triadic_table* table);
uint64_t triadic_table_columns(const triadic_table* table);

triadic_status triadic_table_find(const triadic_table* table, const char* name, uint64_t* column);

/* Describes a column; any output may be NULL.
 *   values   an array of the column's type, or for text all its strings laid end to end
 *   offsets  for text, rows + 1 entries: string i is bytes offsets[i] to offsets[i + 1]; else NULL
 *   valid    a byte per row, 0 for a null; NULL if there are none. Nulls read as 0, NaN or "". */
triadic_status triadic_table_column(const triadic_table* table, uint64_t column, const char** name,
                                    triadic_type* type, const void** values,
                                    const uint64_t** offsets, const uint8_t** valid);

/* Builds a table to pass in, from columns laid out as above. */
triadic_status triadic_table_new(triadic_table** table);
triadic_status triadic_table_add_column(triadic_table* table, const char* name, triadic_type type,
                                        uint64_t rows, const void* values, const uint64_t* offsets,
                                        const uint8_t* valid);

/* Reads a CSV or JSON table, also after a spreadsheet, R or pandas has saved it again. */
triadic_status triadic_table_read(const char* path, triadic_table** table);

/* What the library knows: "options" (name, scope, type, default, help) or "tables" (name, kind,
 * help). A table's kind is "timed" if it has a t column, "paged" if it takes the options first and
 * count, and otherwise "whole". */
triadic_status triadic_catalog(const char* what, triadic_table** table);

/* ---- Writing tables ---- */

/* Takes all `size` bytes and returns 0, or returns an errno value. It must not unwind. */
typedef int32_t (*triadic_write_fn)(void* context, const void* bytes, uint64_t size);

/* Writes tables that have the same columns as one CSV or JSON table. Scope: output. */
typedef struct triadic_writer triadic_writer;

/* An unwritable path is refused here. The file changes only in triadic_writer_finish. */
triadic_status triadic_writer_to_path(const char* path, const triadic_options* options,
                                      triadic_writer** writer);
triadic_status triadic_writer_to_callback(triadic_write_fn write, void* context,
                                          const triadic_options* options, triadic_writer** writer);
triadic_status triadic_writer_append(triadic_writer* writer, const triadic_table* table);
triadic_status triadic_writer_finish(triadic_writer* writer);
void triadic_writer_free(triadic_writer* writer);

/* TRIADIC_INVALID_ARGUMENT if writing to the path `output` would overwrite `input`, which is a path
 * or "-" for standard input. It sees through links and names such as /dev/fd/3. Sweeps and
 * checkpoints check the files that they read. Use this for those that they and writers never see.
 */
triadic_status triadic_check_output(const char* output, const char* input);

/* Removes the hidden drafts and locks of all this process's writers, sweeps and checkpoints, as
 * freeing them would. It is for a signal handler that then ends the process, and is safe there. */
void triadic_remove_drafts(void);

/* ---- Engines ---- */

/* A network whose degrees and triangle counts are exact after every change. */
typedef struct triadic_engine triadic_engine;

void triadic_engine_free(triadic_engine* engine);

/* Makes the running long call, or else the next one, return TRIADIC_CANCELLED within milliseconds.
 * A save that starts after the request is the exception: it goes through, and the request waits for
 * the call after it. Safe from any thread and from a signal handler. */
void triadic_cancel(triadic_engine* engine);

/* The counts of nodes and edges, and the bytes held; any output may be NULL. */
triadic_status triadic_engine_size(triadic_engine* engine, uint64_t* nodes, uint64_t* edges,
                                   uint64_t* bytes);

/* Goes on with those of the options that are given: a growth's seed, run and real parameters, a
 * stream's time_unit, labels, and the scopes tracking and engine. A new schedule applies from now
 * on. */
triadic_status triadic_configure(triadic_engine* engine, const triadic_options* options);

/* ---- Growth ---- */

/* A growth is an engine that a model drives; only a growth's parameters table has a row "model".
 * Its size n is its number of nodes and its time t, with two exceptions:
 *   watts-strogatz  n counts the nodes whose m edges have had their turn, and t the edges. The ring
 *                   has as many nodes as the option n says, or else the first call to grow it.
 *   rewire          n and t count the swaps tried. */

/* Scopes: growth (n only for watts-strogatz), tracking and engine; and read, for the file that the
 * option initial names. The same parameters, seed and run always give the same network. */
triadic_status triadic_growth_new(const triadic_options* options, triadic_engine** engine);

/* The same, from a copy of another engine's network, with its labels. The option initial is then
 * only a name for it. A long call of `initial`. */
triadic_status triadic_growth_from(triadic_engine* initial, const triadic_options* options,
                                   triadic_engine** engine);

/* The size reached, and the size at which the model is complete: the whole ring, ten swaps per
 * edge, or 0 for the other models. Either output may be NULL. */
triadic_status triadic_growth_progress(triadic_engine* engine, uint64_t* reached, uint64_t* end);

/* The bytes that a growth with these options will hold at size n, in the store that it would take
 * on this machine. Scope: growth. */
triadic_status triadic_growth_estimate(const triadic_options* options, uint64_t* bytes);

/* Grows to size n. A size that will not fit in memory is refused before any work. Plain Holme-Kim
 * growth at small p first changes to a lean store, which keeps no links and gives the same network;
 * the table "storage" names the store. A long call. */
triadic_status triadic_grow_to(triadic_engine* engine, uint64_t n);

/* The same, but returns after about `seconds`, or sooner if many reports have piled up. It takes
 * at least one step if any are left, and gives the size reached. A step towards or in the lean
 * store may only prepare for later nodes. Loop over it to show progress or to handle interrupts. */
triadic_status triadic_grow_for(triadic_engine* engine, uint64_t n, double seconds,
                                uint64_t* nodes);

/* ---- Streams ---- */

/* A stream is a simple undirected graph that you change by events. A node's label is an int64 or,
 * through tables and files, any uint64 or string; text that is just how an integer prints is that
 * integer. Adding an edge adds its ends. Loops, repeats and removals of what is absent change no
 * edge, and the summary counts them.
 *
 * The first event decides what t is. If it has no time, t counts events, and no later one may have
 * a time. Otherwise t is the latest time given, which must never fall (TRIADIC_BAD_DATA), and an
 * event without a time happens then. With the option window, an edge is present at t if its latest
 * event is an insertion in (t - window, t], and a node exists just while it has an edge.
 *
 * If window or every is a duration such as 7d, the option time_unit says what times count if they
 * are plain numbers. Without it they are seconds, and ones that look like milliseconds, years or
 * days give TRIADIC_BAD_DATA.
 *
 * A batch with a faulty row is refused whole, as is one that mixes dates and numbers. One that is
 * cancelled or runs out of memory keeps its first events, perhaps none, which the summary counts.
 *
 * Large batches and files of insertions are counted in bulk, on all threads and with the same
 * results. The next call that changes the network or asks for a neighbour then first builds the
 * lists of neighbours, in time and memory that grow with the network. */

/* Scopes: stream, tracking and engine; and the options labels and, for draws, seed. */
triadic_status triadic_stream_new(const triadic_options* options, triadic_engine** engine);

/* A stream that starts at t = 0 with a copy of another engine's network. A long call of `other`. */
triadic_status triadic_stream_from(triadic_engine* other, const triadic_options* options,
                                   triadic_engine** engine);

/* Each is one event, which is applied wholly or not at all. Changing an edge takes time in the
 * smaller of its ends' degrees. */
triadic_status triadic_add_edge(triadic_engine* engine, int64_t source, int64_t target);
triadic_status triadic_remove_edge(triadic_engine* engine, int64_t source, int64_t target);
triadic_status triadic_add_node(triadic_engine* engine, int64_t node);
triadic_status triadic_remove_node(triadic_engine* engine, int64_t node); /* With its edges. */
triadic_status triadic_attach(triadic_engine* engine, int64_t node, const int64_t* neighbors,
                              uint64_t count);

/* An event for each of `count` pairs: source, target, source, ... `times` may be NULL. Long calls.
 */
triadic_status triadic_add_edges(triadic_engine* engine, const int64_t* pairs, const int64_t* times,
                                 uint64_t count);
triadic_status triadic_remove_edges(triadic_engine* engine, const int64_t* pairs,
                                    const int64_t* times, uint64_t count);

/* An event for each row of a table. A long call. Its columns:
 *   source   int64, uint64 or text
 *   target   the same; without this column the events add or remove the nodes in source
 *   time     optional: integers, floats, or text that is a decimal or an ISO date
 *   sign     optional int64: above 0 adds, below 0 removes */
triadic_status triadic_apply(triadic_engine* engine, const triadic_table* events);

/* triadic_attach for any labels: the column `node` holds the node, then its neighbours. */
triadic_status triadic_attach_table(triadic_engine* engine, const triadic_table* nodes);

/* Moves t on to a number or an ISO date, so that edges expire and earlier reports fall due.
 * A long call. */
triadic_status triadic_advance(triadic_engine* engine, const char* time);

/* Uniform draws in constant time; TRIADIC_NOT_FOUND if there is nothing to draw. The seed and the
 * calls so far decide them, across snapshots too. An edge comes as it was added. */
triadic_status triadic_draw_edge(triadic_engine* engine, int64_t* source, int64_t* target);
triadic_status triadic_draw_neighbor(triadic_engine* engine, int64_t node, int64_t* neighbor);

/* The same for any labels: edges (source, target) or, with the option node, its neighbours
 * (neighbor). The option count says how many, by default 1. */
triadic_status triadic_draw(triadic_engine* engine, const triadic_options* options,
                            triadic_table** table);

/* ---- Queries ---- */

/* A table of the engine as it stands, such as "spectrum", "summary", "nodes" or "edges";
 * triadic_catalog lists them all. Scopes: query and range. The first two take time in the number of
 * occupied degrees, not of nodes. Those that read the whole network are long calls. */
triadic_status triadic_query(triadic_engine* engine, const char* table_name,
                             const triadic_options* options, triadic_table** table);

/* One node's k_i, n_i and C_i; any output may be NULL. Allocates nothing. */
triadic_status triadic_node(triadic_engine* engine, int64_t node, uint64_t* degree,
                            uint64_t* triangles, double* clustering);

/* A node's neighbour of the given rank, from 0 to its degree - 1. In a growth the order is its own
 * links as picked, then younger nodes by birth. Allocates nothing once the lists are built. In the
 * lean store, the first call for one of a node's younger neighbours is a long call. */
triadic_status triadic_neighbor(triadic_engine* engine, int64_t node, uint64_t rank,
                                int64_t* neighbor);

/* Writes `count` rows of the edges table, from row `first`, to `pairs`: source, target, source, ...
 * TRIADIC_INVALID_ARGUMENT if there are fewer, or the table's columns would not be int64. */
triadic_status triadic_edge_pairs(triadic_engine* engine, uint64_t first, uint64_t count,
                                  int64_t* pairs);

/* A digest of the sets of nodes and edges. A long call. */
triadic_status triadic_fingerprint(triadic_engine* engine, uint64_t* fingerprint);

/* Recounts everything from the edges by another method; TRIADIC_BAD_DATA if anything differs.
 * A long call, which borrows 24 bytes per node and 4 per edge, within memory_limit. */
triadic_status triadic_verify(triadic_engine* engine);

/* ---- Tracking ---- */

/* An engine with the option at, every or per_decade records a report at each such time. */
triadic_status triadic_report_count(triadic_engine* engine, uint64_t* count);

/* A timed table ("spectrum", "summary" or "followed") over the reports held and then the present,
 * unless that has been reported. Scopes: query, and range, which here counts reports. */
triadic_status triadic_timeline(triadic_engine* engine, const char* table_name,
                                const triadic_options* options, triadic_table** table);

/* Frees the reports held. To run in bounded memory, read them (with the option count set to their
 * number) and drop them as you go. */
triadic_status triadic_drop_reports(triadic_engine* engine);

/* ---- Snapshots ---- */

/* A snapshot holds the network, the parameters and the timeline, and every later release opens it.
 * Going on from one gives exactly what never stopping would have. Saving is a long call. */

/* The file is replaced wholly and durably, or not at all. */
triadic_status triadic_save_to_path(triadic_engine* engine, const char* path);
triadic_status triadic_save_to_callback(triadic_engine* engine, triadic_write_fn write,
                                        void* context);
/* The bytes count against memory_limit until the call returns. */
triadic_status triadic_save_to_memory(triadic_engine* engine, void** bytes, uint64_t* size);
void triadic_bytes_free(void* bytes);

/* Stores up to `capacity` bytes and their number, which is 0 only at the end, and returns 0; or
 * returns an errno value. It must not unwind. */
typedef int32_t (*triadic_read_fn)(void* context, void* bytes, uint64_t capacity, uint64_t* size);

/* Scopes: engine and load. The input must end where the snapshot does. With the option outline, the
 * network is not built, and most of a large file is not read. Such an engine has the tables
 * spectrum, summary and parameters, and answers what needs more with TRIADIC_INVALID_ARGUMENT. */
triadic_status triadic_load_from_path(const char* path, const triadic_options* options,
                                      triadic_engine** engine);
triadic_status triadic_load_from_callback(triadic_read_fn read, void* context,
                                          const triadic_options* options, triadic_engine** engine);
triadic_status triadic_load_from_memory(const void* bytes, uint64_t size,
                                        const triadic_options* options, triadic_engine** engine);

/* An independent copy. A long call. */
triadic_status triadic_clone(triadic_engine* engine, triadic_engine** clone);

/* ---- Reading networks ---- */

/* Applies a file's events to a stream. Its format is recognised from its content, and a file out
 * of time order is sorted, stably. `description`, which may be NULL, says how it was understood
 * (topic, text). After a fault in the file, earlier events may have been applied. The
 * stream's own window and labels decide how it is read. Scope: read. A long call. */
triadic_status triadic_read(triadic_engine* engine, const char* path,
                            const triadic_options* options, triadic_table** description);

/* The same in steps, for one thread at a time. Bytes from a callback cannot be sorted, so a late
 * event among them is an error. Scopes: read and input. With the option resume, the events that the
 * stream has already read are passed over, and TRIADIC_INCOMPATIBLE if they were other ones. */
typedef struct triadic_input triadic_input;

triadic_status triadic_input_from_path(const char* path, const triadic_options* options,
                                       triadic_input** input);
/* `context` must last until the input is freed. `read` is called on the calling thread only. It may
 * return EAGAIN when nothing has arrived; triadic_read_for then returns unfinished. */
triadic_status triadic_input_from_callback(triadic_read_fn read, void* context,
                                           const triadic_options* options, triadic_input** input);
void triadic_input_free(triadic_input* input);

/* Returns after about `seconds`, or sooner with new reports, and says if the input has ended. */
triadic_status triadic_read_for(triadic_engine* engine, triadic_input* input, double seconds,
                                int32_t* finished);

/* `size` is 0 unless the input is a regular file; either output may be NULL. */
triadic_status triadic_input_progress(triadic_input* input, uint64_t* bytes_read, uint64_t* size);

/* How the input has been understood so far (topic, text). After a refusal that puts the rows above
 * it in doubt, such as a misread header, the last topic is "misread". */
triadic_status triadic_input_describe(triadic_input* input, triadic_table** description);

/* ---- Checkpoints ---- */

/* A snapshot file that one run at a time resumes from and keeps saving to. */
typedef struct triadic_checkpoint triadic_checkpoint;

/* Locks the file and starts the clock. Scope: checkpoint. An unwritable file is refused here, and
 * one that another run holds gives TRIADIC_BUSY. */
triadic_status triadic_checkpoint_open(const char* path, const triadic_options* options,
                                       triadic_checkpoint** checkpoint);
void triadic_checkpoint_free(triadic_checkpoint* checkpoint);

/* The saved engine if the file exists, or else a new one. Options that are not given keep their
 * saved values; ones that contradict them give TRIADIC_INCOMPATIBLE. The file that the option
 * initial names is read again, and must give the same network; it may have moved, or be gone. */
triadic_status triadic_checkpoint_growth(triadic_checkpoint* checkpoint,
                                         const triadic_options* options, triadic_engine** engine);
triadic_status triadic_checkpoint_stream(triadic_checkpoint* checkpoint,
                                         const triadic_options* options, triadic_engine** engine);

/* Call between steps of about a tenth of a second. Saves when checkpoint_every has passed. When
 * time_limit is near it saves and sets *out_of_time to 1, and the caller should stop. It learns how
 * long a save takes by timing saves, the first of them a trial of at most 16 MiB. */
triadic_status triadic_checkpoint_tick(triadic_checkpoint* checkpoint, triadic_engine* engine,
                                       int32_t* out_of_time);
triadic_status triadic_checkpoint_save(triadic_checkpoint* checkpoint, triadic_engine* engine);

/* ---- Studies ---- */

/* Work that turns options and input tables into one table: make it, add its inputs, run it and take
 * the result. Like an engine, it serves one call at a time; only triadic_study_cancel may overlap.
 */
typedef struct triadic_study triadic_study;

/* Checks the options. `table_name` chooses the result; NULL is the first or only one.
 *   name       table_name                       inputs         options
 *   "sweep"    "spectrum", or any query's       its own runs   scopes sweep, growth (but not run)
 *              table that has a t column                       and engine
 *   "average"                                   sweeps         bins
 *   "theory"                                    none           n, m, p, k, bins
 *   "fit"      "fits" or "curves"               spectra        scope fit, bins
 *   "scaling"  "exponents" or "collapse"        sweeps         scope fit, bins
 *   "calibrate"                                 a network      scopes calibrate, growth (but not p)
 *                                                              and engine; runs
 * In a sweep and in theory, n and the model's parameters may be lists such as "1e4,1e5". A sweep
 * uses all cores unless threads is given. Its memory_limit covers its growths and its rows and,
 * unless it writes to a path, leaves room for its result. */
triadic_status triadic_study_new(const char* name, const char* table_name,
                                 const triadic_options* options, triadic_study** study);
void triadic_study_free(triadic_study* study);

/* Adds an input: a table, which messages and results call `name`, or a CSV or JSON file. To
 * calibrate, it is an engine's summary table, or a network's file or snapshot (scope read). An
 * analysis takes inputs until it is first run. A sweep takes, at any time, runs of its own that
 * were grown elsewhere: TRIADIC_INCOMPATIBLE if they are another sweep's, and TRIADIC_BAD_DATA if
 * it has one already. */
triadic_status triadic_study_add(triadic_study* study, const char* name,
                                 const triadic_table* table);
triadic_status triadic_study_add_file(triadic_study* study, const char* path);

/* Works until it is finished or about `seconds` have passed, which may be INFINITY. `done` equals
 * `total` just when it is finished; either may be NULL. A long call. */
triadic_status triadic_study_run(triadic_study* study, double seconds, uint64_t* done,
                                 uint64_t* total);

/* As triadic_cancel. The next triadic_study_run goes on from where this one stopped. */
void triadic_study_cancel(triadic_study* study);

/* The table of a finished study; of a sweep, the runs that are finished so far. Too little data for
 * any result is TRIADIC_BAD_DATA. */
triadic_status triadic_study_result(triadic_study* study, triadic_table** table);

/* What the reader doubted about the networks that a study has read (topic, text). */
triadic_status triadic_study_warnings(triadic_study* study, triadic_table** warnings);

/* Makes a new sweep write its table to `path` when it finishes, in the format that its options
 * chose. Until then finished runs are kept in the folder PATH.partial, and a sweep that finds runs
 * there goes on from them, with their seed if it was given none. `keeps` may be NULL; it is set to
 * 0 for a device or pipe, beside which nothing is kept, and otherwise to 1. A path that is also the
 * initial network, or an input, is refused. */
triadic_status triadic_sweep_to_path(triadic_study* sweep, const char* path, uint8_t* keeps);

/* A row for each run that a sweep still lacks: its model, parameters, seed and run. To grow one
 * elsewhere, make a sweep with those options, first_run = run and runs = 1, and add its result. */
triadic_status triadic_sweep_pending(triadic_study* sweep, triadic_table** table);

#ifdef __cplusplus
}
#endif

#endif /* TRIADIC_H */
