// example MODEL: clean a recogniser's hypotheses, one a line. A blank line ends a segment.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "unfalter.h"

static uint8_t *read_file(const char *path, size_t *size) {
  FILE *file = fopen(path, "rb");
  if (!file) return NULL;
  fseek(file, 0, SEEK_END);
  long length = ftell(file);
  rewind(file);
  uint8_t *bytes = length > 0 ? malloc((size_t)length) : NULL;
  *size = bytes ? fread(bytes, 1, (size_t)length, file) : 0;
  fclose(file);
  return bytes;
}

static int failed(char *error) {
  fprintf(stderr, "%s\n", error);
  unfalter_error_free(error);
  return EXIT_FAILURE;
}

int main(int count, char **arguments) {
  size_t size = 0;
  uint8_t *model = count == 2 ? read_file(arguments[1], &size) : NULL;
  if (!model) {
    fputs("give the path of a .tflite file\n", stderr);
    return EXIT_FAILURE;
  }
  char *error;
  UnfalterCleaner *cleaner = unfalter_cleaner_new(model, size, NULL, &error);
  free(model);
  if (!cleaner) return failed(error);

  UnfalterStream *stream = unfalter_stream_new(cleaner);
  int status = EXIT_SUCCESS;
  char *line = NULL;
  while (getline(&line, &size, stdin) > 0) {
    line[strcspn(line, "\r\n")] = '\0';
    UnfalterResult *result = *line ? unfalter_stream_update(stream, line, false, &error)
                                   : unfalter_stream_append(stream, "", true, &error);
    if (result) {
      puts(unfalter_result_text(result));
    } else {
      status = failed(error);  // The stream is as it was, and takes the next line.
    }
    unfalter_result_free(result);
  }
  free(line);
  unfalter_stream_free(stream);
  unfalter_cleaner_free(cleaner);
  return status;
}
