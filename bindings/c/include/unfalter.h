// unfalter removes disfluencies from speech transcripts as the words arrive. docs/c.md is the guide.
//
// Text is UTF-8 and ends with NUL. A call that fails gives null and, unless `error` is null, leaves
// a message there for unfalter_error_free; one that works sets it to null. Free each options object,
// cleaner, stream and result once, with its own function and in any order, and do not use it after
// that. Whatever is read from a result lives as long as the result. Any pointer may be null: a call
// then fails, or does nothing if it has no way to fail.
//
// `make header` writes this file.

#ifndef UNFALTER_H
#define UNFALTER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A loaded model with its options. Any number of streams and threads can share one.
typedef struct UnfalterCleaner UnfalterCleaner;

// What a cleaner removes. A bad value is reported when a cleaner is made with it.
typedef struct UnfalterOptions UnfalterOptions;

// The segment at one moment. Later calls do not change it, and any thread can read it.
typedef struct UnfalterResult UnfalterResult;

// One speaker's live transcript. It is for one thread at a time.
typedef struct UnfalterStream UnfalterStream;

// One of the graph's tensors, under its name in docs/model-file.md.
typedef struct UnfalterTensor {
  // Such as "pieces".
  const char *name;
  // Write to it only if it is an output.
  void *data;
  // The size of the data.
  size_t bytes;
  // Whether the graph writes it.
  bool is_output;
} UnfalterTensor;

// Runs the graph once and says whether that worked. Each thread that runs a stream calls it.
typedef bool (*UnfalterBackend)(void *user, const struct UnfalterTensor *tensors, size_t count);

// A word with its times in seconds. A time that the recogniser did not give is NAN.
typedef struct UnfalterTimedWord {
  // If it holds several words, each gets these times.
  const char *text;
  // When it began.
  double start;
  // When it ended.
  double end;
} UnfalterTimedWord;

// One whitespace-separated word, as it was heard. docs/usage.md explains the names.
typedef struct UnfalterWord {
  // With its punctuation.
  const char *text;
  // "fluent", "reparandum", "interregnum", "filler" or "marker"; null while the word waits.
  const char *label;
  // The decision, after the level, the caution and any guard.
  bool removed;
  // "waiting", "tentative" or "committed".
  const char *state;
  // The rule that kept the word, such as "number", or null.
  const char *guard;
  // "remove" or "loops" if one of those options removed it, or null.
  const char *rule;
  // The model's probability for its decision; NAN while the word waits.
  double confidence;
  // In seconds, or NAN.
  double start;
  // In seconds, or NAN.
  double end;
  // The pieces of a joined word such as "we--we", if any of them is removed.
  const struct UnfalterWord *parts;
  // How many there are of those.
  size_t part_count;
} UnfalterWord;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// A cleaner that runs the model on a runtime into which you have loaded the same file.
//
// `user` is passed to `backend`, and must last as long as the cleaner and its streams.
struct UnfalterCleaner *unfalter_cleaner_new_with_backend(const uint8_t *model,
                                                          size_t size,
                                                          const struct UnfalterOptions *options,
                                                          UnfalterBackend backend,
                                                          void *user,
                                                          char **error);

// Free the message that a failed call has left in its `error`.
void unfalter_error_free(char *error);

// The release, such as "0.1.0".
const char *unfalter_version(void);

// The kernels that the engine takes on this CPU, such as "neon-dot".
const char *unfalter_kernels(void);

// Load the content of a .tflite file, which can be freed afterwards. Null options are the defaults.
struct UnfalterCleaner *unfalter_cleaner_new(const uint8_t *model,
                                             size_t size,
                                             const struct UnfalterOptions *options,
                                             char **error);

// A cleaner with these options instead, which shares the loaded model.
struct UnfalterCleaner *unfalter_cleaner_with_options(const struct UnfalterCleaner *cleaner,
                                                      const struct UnfalterOptions *options,
                                                      char **error);

// Clean a whole text, exactly as a stream would.
struct UnfalterResult *unfalter_cleaner_clean(const struct UnfalterCleaner *cleaner,
                                              const char *words,
                                              char **error);

// The same for words with times.
struct UnfalterResult *unfalter_cleaner_clean_timed(const struct UnfalterCleaner *cleaner,
                                                    const struct UnfalterTimedWord *words,
                                                    size_t count,
                                                    char **error);

// Its streams go on working, and the last of them frees the model.
void unfalter_cleaner_free(struct UnfalterCleaner *cleaner);

// The defaults.
struct UnfalterOptions *unfalter_options_new(void);

// "fillers", "repeats", "repairs" (the default) or "all".
void unfalter_options_set_level(struct UnfalterOptions *options, const char *level);

// How many words a word waits, on average, before it is shown. More flickers less.
void unfalter_options_set_patience(struct UnfalterOptions *options, double words);

// From 0 to 1, how sure the model must be of a slip to cut it.
void unfalter_options_set_caution(struct UnfalterOptions *options, double caution);

// One more word or phrase that is never removed.
void unfalter_options_add_keep(struct UnfalterOptions *options, const char *phrase);

// One more that always is, unless it is kept.
void unfalter_options_add_remove(struct UnfalterOptions *options, const char *phrase);

// Whether to keep one copy of whatever a recogniser has repeated over and over.
void unfalter_options_set_loops(struct UnfalterOptions *options, bool loops);

// A cleaner keeps nothing of its options.
void unfalter_options_free(struct UnfalterOptions *options);

// What to show now.
const char *unfalter_result_text(const struct UnfalterResult *result);

// The start of the text that is settled.
const char *unfalter_result_committed(const struct UnfalterResult *result);

// All of the result, with the keys that `unfalter clean --json` writes.
const char *unfalter_result_json(const struct UnfalterResult *result);

// Whether the segment has ended.
bool unfalter_result_is_final(const struct UnfalterResult *result);

// If this hypothesis reopened committed words, the first one's index. Otherwise -1.
ptrdiff_t unfalter_result_reopened_from(const struct UnfalterResult *result);

// How many words were heard, removed and waiting ones included.
size_t unfalter_result_word_count(const struct UnfalterResult *result);

// One of them, or null beyond the last.
const struct UnfalterWord *unfalter_result_word(const struct UnfalterResult *result, size_t index);

// This also frees the strings and words that were read from it.
void unfalter_result_free(struct UnfalterResult *result);

// Start one. It is null only if the cleaner is.
struct UnfalterStream *unfalter_stream_new(const struct UnfalterCleaner *cleaner);

// Take the recogniser's whole current hypothesis, which may revise the last one.
struct UnfalterResult *unfalter_stream_update(struct UnfalterStream *stream,
                                              const char *hypothesis,
                                              bool is_final,
                                              char **error);

// The same for words with times.
struct UnfalterResult *unfalter_stream_update_timed(struct UnfalterStream *stream,
                                                    const struct UnfalterTimedWord *words,
                                                    size_t count,
                                                    bool is_final,
                                                    char **error);

// Take only the words that are new.
struct UnfalterResult *unfalter_stream_append(struct UnfalterStream *stream,
                                              const char *words,
                                              bool is_final,
                                              char **error);

// The same for words with times.
struct UnfalterResult *unfalter_stream_append_timed(struct UnfalterStream *stream,
                                                    const struct UnfalterTimedWord *words,
                                                    size_t count,
                                                    bool is_final,
                                                    char **error);

// Stop waiting, as in a pause: the waiting words become tentative.
struct UnfalterResult *unfalter_stream_flush(struct UnfalterStream *stream, char **error);

// Hand over the words that have settled since the last call. Later results leave them out.
struct UnfalterResult *unfalter_stream_take_committed(struct UnfalterStream *stream, char **error);

// Drop the current segment.
void unfalter_stream_reset(struct UnfalterStream *stream);

// Its results stay readable.
void unfalter_stream_free(struct UnfalterStream *stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* UNFALTER_H */
