/* without_a_vm LIBRARY MODEL TEXT: clean a text through the library's native methods, and write the
 * packed result. It stands in for a Java VM, so that the ARM builds can run under an emulator. */
#include <dlfcn.h>
#include <jni.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A byte array, or a string of ASCII. */
typedef struct {
  jsize length;
  char *bytes;
} Bytes;

static jsize length(JNIEnv *env, jobject object) { return ((Bytes *)object)->length; }

static jboolean has_thrown(JNIEnv *env) { return JNI_FALSE; }

static void forget(JNIEnv *env, jobject object) {}

static void read_string(JNIEnv *env, jstring text, jsize start, jsize count, jchar *units) {
  for (jsize at = 0; at < count; at++) units[at] = ((Bytes *)text)->bytes[start + at];
}

static void read_bytes(JNIEnv *env, jbyteArray array, jsize start, jsize count, jbyte *bytes) {
  memcpy(bytes, ((Bytes *)array)->bytes + start, count);
}

/* An array of strings points to its one string. */
static jobject element(JNIEnv *env, jobjectArray array, jsize at) {
  return (jobject)((Bytes *)array)->bytes;
}

static jbyteArray new_result(JNIEnv *env, jsize count) { return NULL; }

static void write_result(JNIEnv *env, jbyteArray array, jsize start, jsize count, const jbyte *bytes) {
  fwrite(bytes, 1, count, stdout);
}

/* The library makes a string only to throw it. */
static jstring fail(JNIEnv *env, const jchar *units, jsize count) {
  for (jsize at = 0; at < count; at++) fputc(units[at], stderr);
  exit(1);
}

int main(int count, char **arguments) {
  const struct JNINativeInterface_ functions = {
      .GetArrayLength = length,         .GetStringLength = length,
      .ExceptionCheck = has_thrown,     .DeleteLocalRef = forget,
      .GetStringRegion = read_string,   .GetByteArrayRegion = read_bytes,
      .GetObjectArrayElement = element, .NewByteArray = new_result,
      .SetByteArrayRegion = write_result, .NewString = fail,
  };
  JNIEnv env = &functions;
  void *library = dlopen(arguments[1], RTLD_NOW);
  FILE *file = fopen(arguments[2], "rb");
  if (!library || !file) {
    fprintf(stderr, "%s\n", library ? "the model cannot be read" : dlerror());
    return 1;
  }
  static char content[1 << 24];
  Bytes model = {fread(content, 1, sizeof content, file), content};
  Bytes source = {strlen(arguments[2]), arguments[2]};
  Bytes text = {strlen(arguments[3]), arguments[3]};
  Bytes texts = {1, (char *)&text};

  jlong (*load)(JNIEnv *, jclass, Bytes *, Bytes *, jobject) =
      dlsym(library, "Java_dev_unfalter_Core_load");
  jlong (*stream)(JNIEnv *, jclass, jlong) = dlsym(library, "Java_dev_unfalter_Core_stream");
  jbyteArray (*hear)(JNIEnv *, jclass, jlong, jboolean, Bytes *, jarray, jboolean, jboolean) =
      dlsym(library, "Java_dev_unfalter_Core_hear");
  jlong cleaner = load(&env, NULL, &model, &source, NULL);
  hear(&env, NULL, stream(&env, NULL, cleaner), JNI_FALSE, &texts, NULL, JNI_TRUE, JNI_TRUE);
  return 0;
}
