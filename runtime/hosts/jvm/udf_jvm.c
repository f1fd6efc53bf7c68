// udf_jvm.c: the native methods of Call.java.
//
// Arguments and answers cross in two direct buffers that Java owns, so a call makes no call back
// into the JVM. An operation gives the size of its answer, or minus the size of an error's message.
#include <stdlib.h>

#include "jni.h"
#include "udf_error.h"
#include "udf_jvm_site.h"

// `udfc build` defines it: the name that Call has in this jar.
extern const char udf_jvm_class[];

enum { LARGE_VALUE = 1 << 20, LONGEST_ANSWER = INT32_MAX - 16 };

typedef struct bridge {
  udf_jvm_site site;
  const char *arguments;
  char *answer;
  size_t answer_room; // At least UDF_ERROR_TEXT_SIZE.
  JNIEnv *env;        // Of the operation in progress,
  jobject call;       // and its receiver.
} bridge;

static jmethodID is_cancelled;

// NOLINTNEXTLINE(performance-no-int-to-ptr): Java can hold a pointer only as a number.
static bridge *bridge_of(jlong handle) { return (bridge *)(intptr_t)handle; }

static bool cancelled(void *user) {
  JNIEnv *env = ((bridge *)user)->env;
  if ((*env)->ExceptionCheck(env)) return true;
  jboolean answer = (*env)->CallBooleanMethod(env, ((bridge *)user)->call, is_cancelled);
  return (*env)->ExceptionCheck(env) || answer;
}

static jlong create(JNIEnv *env, jclass type) {
  (void)env, (void)type;
  bridge *made = calloc(1, sizeof *made);
  if (made) made->site.cx = (udf_context){.cancelled = cancelled, .user = made};
  return (intptr_t)made;
}

static void destroy(JNIEnv *env, jclass type, jlong handle) {
  (void)env, (void)type;
  udf_jvm_close(&bridge_of(handle)->site);
  free(bridge_of(handle));
}

static void attach(JNIEnv *env, jobject call, jlong handle, jobject arguments, jobject answer) {
  (void)call;
  bridge *self = bridge_of(handle);
  self->arguments = (*env)->GetDirectBufferAddress(env, arguments);
  self->answer = (*env)->GetDirectBufferAddress(env, answer);
  self->answer_room = (size_t)(*env)->GetDirectBufferCapacity(env, answer);
}

static UDF_COLD jint report(bridge *self) {
  const udf_jvm_site *site = &self->site;
  if (site->plan.function)
    udf_call_error_text(&site->cx, site->plan.function, self->answer);
  else
    memcpy(self->answer, site->cx.error.message, sizeof site->cx.error.message);
  return -(jint)strlen(self->answer);
}

// An answer that does not fit is kept, until Java has attached a larger buffer and asks again.
static inline jint deliver(bridge *self) {
  udf_jvm_site *site = &self->site;
  udf_str answer = site->answer.text;
  if (UDF_UNLIKELY(answer.size > self->answer_room)) {
    if (answer.size <= LONGEST_ANSWER) return (jint)answer.size;
    (void)udf_fail_as(&site->cx, UDF_ERROR_MEMORY,
                      "a result or state is over Java's limit of 2 GB");
    udf_string_drop(&site->cx, &site->answer);
    return report(self);
  }
  udf_copy_bytes(self->answer, answer.data, answer.size);
  size_t moved = answer.size + (size_t)(site->in.end - self->arguments);
  if (UDF_UNLIKELY(moved > LARGE_VALUE) && !site->generator) udf_jvm_shrink(site);
  return (jint)answer.size;
}

static jint fetch(JNIEnv *env, jobject call, jlong handle) {
  (void)env, (void)call;
  return deliver(bridge_of(handle));
}

static jint run(JNIEnv *env, jobject call, jlong handle, jint operation, jint size) {
  // In the order of Call's constants.
  static udf_status (*const operations[])(udf_jvm_site *) = {
      udf_jvm_apply,  udf_jvm_fold, udf_jvm_terminate, udf_jvm_process,
      udf_jvm_finish, udf_jvm_more, udf_jvm_plan_call, udf_jvm_open};
  bridge *self = bridge_of(handle);
  udf_jvm_site *site = &self->site;
  self->env = env;
  self->call = call;
  site->in.at = self->arguments;
  site->in.end = self->arguments + size;
  site->answer.text.size = 0;
  return UDF_UNLIKELY(operations[operation](site)) ? report(self) : deliver(self);
}

// A number, as Numbers.java puts it in the low bytes of a register.
typedef union number {
  jlong bits;
  bool boolean;
  int8_t tinyint;
  int16_t smallint;
  int32_t integer;
  float real;
  double wide;
} number;
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a register's low bytes come first");

// `nulls` has a bit for each argument. The answer's first byte is the outcome, as Call.java has it.
static jlong apply_to_numbers(JNIEnv *env, jobject object, jlong handle, jlong a, jlong b, jlong c,
                              jlong d, jint nulls) {
  enum { FAILED = -1 };
  bridge *self = bridge_of(handle);
  udf_jvm_site *site = &self->site;
  udf_call *call = &site->call;
  number given[UDF_JVM_REGISTERS] = {{a}, {b}, {c}, {d}}, result = {0};
  bool has_result = true;
  self->env = env;
  self->call = object;
  for (size_t i = 0; i < call->count; i++) call->given[i] = nulls >> i & 1 ? NULL : &given[i];
  bool failed = udf_call_bind(&site->cx, call) ||
                call->function->call(&site->cx, site->state, call->arguments, &result, &has_result);
  *self->answer = (char)(failed ? FAILED : has_result);
  return result.bits;
}

static jint explain(JNIEnv *env, jobject call, jlong handle) {
  (void)env, (void)call;
  return report(bridge_of(handle));
}

JNIEXPORT jint JNI_OnLoad(JavaVM *vm, void *reserved) {
  static const JNINativeMethod methods[] = {
      {"create", "()J", (void *)create},
      {"destroy", "(J)V", (void *)destroy},
      {"attach", "(JLjava/nio/ByteBuffer;Ljava/nio/ByteBuffer;)V", (void *)attach},
      {"run", "(JII)I", (void *)run},
      {"applyToNumbers", "(JJJJJI)J", (void *)apply_to_numbers},
      {"explain", "(J)I", (void *)explain},
      {"fetch", "(J)I", (void *)fetch}};
  (void)reserved;
  JNIEnv *env = NULL;
  if ((*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_1_8) != JNI_OK) return JNI_ERR;
  jclass type = (*env)->FindClass(env, udf_jvm_class);
  is_cancelled = type ? (*env)->GetMethodID(env, type, "isCancelled", "()Z") : NULL;
  if (!is_cancelled) return JNI_ERR;
  jint count = sizeof methods / sizeof methods[0];
  return (*env)->RegisterNatives(env, type, methods, count) ? JNI_ERR : JNI_VERSION_1_8;
}
