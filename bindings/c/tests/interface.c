// interface MODEL: every function of the header, with good input and bad. It runs under valgrind.
#undef NDEBUG
#include <assert.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "unfalter.h"

#define SAME(found, expected) assert((found) && strcmp(found, expected) == 0)
#define REFUSED(call, cause) (assert(!(call)), assert(strstr(error, cause)), unfalter_error_free(error))

static uint8_t model[8 << 20];
static size_t size;
static char *error;

static void null_pointers(const UnfalterCleaner *cleaner) {
  REFUSED(unfalter_cleaner_new(NULL, size, NULL, &error), "`model` is a null");
  REFUSED(unfalter_cleaner_new_with_backend(model, size, NULL, NULL, NULL, &error), "`backend`");
  REFUSED(unfalter_cleaner_with_options(NULL, NULL, &error), "`cleaner`");
  REFUSED(unfalter_cleaner_clean(NULL, "", &error), "`cleaner`");
  REFUSED(unfalter_cleaner_clean(cleaner, NULL, &error), "`words`");
  REFUSED(unfalter_cleaner_clean_timed(cleaner, NULL, 1, &error), "`words`");
  REFUSED(unfalter_cleaner_clean_timed(cleaner, &(UnfalterTimedWord){0}, 1, &error), "`text`");
  REFUSED(unfalter_stream_update(NULL, "", false, &error), "`stream`");
  REFUSED(unfalter_stream_update_timed(NULL, NULL, 0, false, &error), "`stream`");
  REFUSED(unfalter_stream_append(NULL, "", false, &error), "`stream`");
  REFUSED(unfalter_stream_append_timed(NULL, NULL, 0, false, &error), "`stream`");
  REFUSED(unfalter_stream_flush(NULL, &error), "`stream`");
  REFUSED(unfalter_stream_take_committed(NULL, &error), "`stream`");
  assert(!unfalter_cleaner_new(NULL, 0, NULL, NULL) && !unfalter_stream_new(NULL));
  assert(!unfalter_result_text(NULL) && !unfalter_result_committed(NULL));
  assert(!unfalter_result_json(NULL) && !unfalter_result_word(NULL, 0));
  assert(!unfalter_result_word_count(NULL) && !unfalter_result_is_final(NULL));
  assert(unfalter_result_reopened_from(NULL) == -1);
  unfalter_options_set_level(NULL, "all");
  unfalter_options_set_patience(NULL, 0);
  unfalter_options_set_caution(NULL, 0);
  unfalter_options_set_loops(NULL, true);
  unfalter_options_add_keep(NULL, "uh");
  unfalter_options_add_remove(NULL, "so");
  unfalter_options_free(NULL);
  unfalter_stream_reset(NULL);
  unfalter_stream_free(NULL);
  unfalter_cleaner_free(NULL);
  unfalter_result_free(NULL);
  unfalter_error_free(NULL);
}

static void bad_input(const UnfalterCleaner *cleaner) {
  REFUSED(unfalter_cleaner_new(model, size - 1, NULL, &error), "cut short");
  UnfalterOptions *options = unfalter_options_new();
  unfalter_options_add_keep(options, "caf\xe9");
  unfalter_options_set_level(options, "all");
  REFUSED(unfalter_cleaner_with_options(cleaner, options, &error), "`keep` is not UTF-8 at byte 3");
  unfalter_options_free(options);

  UnfalterStream *stream = unfalter_stream_new(cleaner);
  unfalter_result_free(unfalter_stream_append(stream, "we", false, NULL));
  REFUSED(unfalter_stream_update(stream, "a lone \xed\xa0\x80 surrogate", true, &error), "UTF-8");
  UnfalterResult *result = unfalter_stream_append(stream, "stayed", true, &error);
  assert(!error);
  SAME(unfalter_result_text(result), "we stayed");
  unfalter_result_free(result);
  unfalter_stream_free(stream);
}

static void words_outlive_their_stream_and_cleaner(const UnfalterCleaner *shared) {
  UnfalterOptions *options = unfalter_options_new();
  unfalter_options_add_remove(options, "basically");
  unfalter_options_add_keep(options, "um");
  UnfalterCleaner *cleaner = unfalter_cleaner_with_options(shared, options, NULL);
  UnfalterStream *stream = unfalter_stream_new(cleaner);
  unfalter_options_free(options);
  unfalter_cleaner_free(cleaner);
  UnfalterTimedWord heard[] = {{"basically", 0, 0.5}, {"we--we um left", 0.5, NAN}};
  UnfalterResult *result = unfalter_stream_update_timed(stream, heard, 2, true, NULL);
  unfalter_stream_free(stream);

  SAME(unfalter_result_committed(result), "we um left");
  assert(unfalter_result_is_final(result) && unfalter_result_word_count(result) == 4);
  const UnfalterWord *first = unfalter_result_word(result, 0), *joined = unfalter_result_word(result, 1);
  SAME(first->rule, "remove");
  SAME(first->state, "committed");
  assert(first->removed && !first->guard && first->end == 0.5 && first->part_count == 0);
  assert(joined->start == 0.5 && isnan(joined->end) && joined->confidence > 0.5);
  assert(joined->part_count == 2 && joined->parts[0].removed && !joined->parts[1].removed);
  SAME(joined->parts[0].text, "we--");
  SAME(joined->parts[0].label, "reparandum");
  SAME(unfalter_result_word(result, 2)->guard, "keep");
  assert(!unfalter_result_word(result, 4) && !unfalter_result_word(result, (size_t)-1));
  unfalter_result_free(result);
}

static void *reads_every_word(void *cleaner) {
  char text[1000] = "", word[8];
  for (int at = 0; at < 70; at++) sprintf(text + strlen(text), "w%d ", at);
  UnfalterResult *result = unfalter_cleaner_clean(cleaner, text, NULL);
  for (int at = 0; at < 70; at++) {
    sprintf(word, "w%d", at);
    SAME(unfalter_result_word(result, (size_t)at)->text, word);
  }
  unfalter_result_free(result);
  return NULL;
}

static bool counts_and_fails(void *calls, const UnfalterTensor *tensors, size_t count) {
  assert(count == 11 && !tensors[0].is_output && tensors[0].bytes == 6 * sizeof(int32_t));
  ++*(int *)calls;
  return false;
}

int main(int count, char **arguments) {
  FILE *file = count == 2 ? fopen(arguments[1], "rb") : NULL;
  assert(file);
  size = fread(model, 1, sizeof model, file);
  fclose(file);
  UnfalterCleaner *cleaner = unfalter_cleaner_new(model, size, NULL, &error);
  assert(cleaner && !error);
  null_pointers(cleaner);
  bad_input(cleaner);
  words_outlive_their_stream_and_cleaner(cleaner);
  pthread_t other;
  assert(pthread_create(&other, NULL, reads_every_word, cleaner) == 0);
  reads_every_word(cleaner);
  pthread_join(other, NULL);
  unfalter_cleaner_free(cleaner);

  int calls = 0;
  cleaner = unfalter_cleaner_new_with_backend(model, size, NULL, counts_and_fails, &calls, NULL);
  REFUSED(unfalter_cleaner_clean(cleaner, "so", &error), "backend");
  assert(calls == 1);
  unfalter_cleaner_free(cleaner);
  printf("The C interface of unfalter %s works on %s.\n", unfalter_version(), unfalter_kernels());
  return 0;
}
