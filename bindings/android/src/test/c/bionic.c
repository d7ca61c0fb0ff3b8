/* The few names that Android's C library has and glibc lacks. With these, the x86-64 Android builds
 * of the library and of TensorFlow Lite load on a Linux desktop, and can be tested there. */
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Bionic's stdin, stdout and stderr are an array. Its last gets a copy of glibc's stderr, with the
 * pointer to its functions that follows a FILE. */
enum { BIONIC_FILE_BYTES = 152, GLIBC_FILE_BYTES = sizeof(FILE) + sizeof(void *) };
_Alignas(16) char __sF[2 * BIONIC_FILE_BYTES + GLIBC_FILE_BYTES];

__attribute__((constructor)) static void copy_stderr(void) {
  memcpy(__sF + 2 * BIONIC_FILE_BYTES, stderr, GLIBC_FILE_BYTES);
}

int *__errno(void) { return &errno; }

size_t __strlen_chk(const char *text, size_t room) { return strnlen(text, room); }

int __system_property_get(const char *name, char *value) {
  (void)name;
  return *value = 0;
}

void android_set_abort_message(const char *message) { fputs(message, stderr); }

int __android_log_vprint(int priority, const char *tag, const char *format, va_list values) {
  const int warning = 5;
  return priority < warning ? 0 : fprintf(stderr, "\n%s: ", tag) + vfprintf(stderr, format, values);
}
