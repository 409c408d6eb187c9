// A stand-in for the OpenCL loader, which passes each call on to the real one and lets PoCL's devices play cards.
//
//   CARD_LOADER       the real loader
//   CARD_UUIDS        a letter for each device, which fills its UUID; `-` for none
//   CARD_MISCOUNTS    if set, the kernels count wrongly
//   CARD_LOST_AFTER   after so many launches, every wait and every release fails
//
// A real driver keeps a core busy in a call that waits, so here such a call ends the process.

#include <dlfcn.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { OUT_OF_RESOURCES = -5, VENDOR_ID = 0x1001, EXTENSIONS = 0x1030, UUID = 0x106a, EXECUTION_STATUS = 0x11d3 };
enum { NVIDIA = 0x10de, EXIT_BUSY_WAIT = 99 };

// No function has more than nine parameters, and each fits a word.
typedef intptr_t Word;
#define WORDS Word a, Word b, Word c, Word d, Word e, Word f, Word g, Word h, Word i
#define REAL(name) ((Word(*)(WORDS))dlsym(dlopen(getenv("CARD_LOADER"), RTLD_NOW | RTLD_DEEPBIND), name))
#define PASS_ON REAL(__func__)(a, b, c, d, e, f, g, h, i)

static atomic_long launches;
static Word devices[8];

static int is_lost(void) { return getenv("CARD_LOST_AFTER") && launches > atol(getenv("CARD_LOST_AFTER")); }

#define PLAIN(name) Word name(WORDS) { return PASS_ON; }
#define FAILS_WHEN_LOST(name) Word name(WORDS) { Word code = PASS_ON; return is_lost() ? OUT_OF_RESOURCES : code; }
#define NEVER_BLOCKS(name) Word name(WORDS) { if ((int)c) _Exit(EXIT_BUSY_WAIT); return PASS_ON; }

PLAIN(clGetPlatformIDs) PLAIN(clCreateContext) PLAIN(clBuildProgram) PLAIN(clGetProgramBuildInfo) PLAIN(clCreateKernel)
PLAIN(clGetKernelWorkGroupInfo) PLAIN(clSetKernelArg) PLAIN(clCreateCommandQueue) PLAIN(clCreateBuffer) PLAIN(clFlush)
FAILS_WHEN_LOST(clFinish) FAILS_WHEN_LOST(clGetEventInfo) FAILS_WHEN_LOST(clGetEventProfilingInfo)
FAILS_WHEN_LOST(clReleaseEvent) FAILS_WHEN_LOST(clReleaseMemObject) FAILS_WHEN_LOST(clReleaseCommandQueue)
FAILS_WHEN_LOST(clReleaseKernel) FAILS_WHEN_LOST(clReleaseProgram) FAILS_WHEN_LOST(clReleaseContext)
NEVER_BLOCKS(clEnqueueWriteBuffer) NEVER_BLOCKS(clEnqueueReadBuffer)

Word clEnqueueNDRangeKernel(WORDS) {
    launches++;
    return PASS_ON;
}

Word clWaitForEvents(WORDS) {
    int status;
    REAL("clGetEventInfo")(*(Word *)b, EXECUTION_STATUS, sizeof status, (Word)&status, 0, 0, 0, 0, 0);
    if (status > 0) _Exit(EXIT_BUSY_WAIT);
    return is_lost() ? OUT_OF_RESOURCES : PASS_ON;
}

Word clGetDeviceIDs(WORDS) {
    Word code = PASS_ON;
    if (d) memcpy(devices, (void *)d, (unsigned)c * sizeof(Word));
    return code;
}

Word clGetDeviceInfo(WORDS) {
    int number = 0, maker = NVIDIA;
    while (devices[number] != a) number++;
    char letter = getenv("CARD_UUIDS")[number];
    const char *extensions = letter == '-' ? "" : "cl_khr_device_uuid";
    switch ((int)b) {
    case VENDOR_ID:
        memcpy((void *)d, &maker, sizeof maker);
        return 0;
    case UUID:
        memset((void *)d, letter, 16);
        return 0;
    case EXTENSIONS:
        if (d) strcpy((char *)d, extensions);
        if (e) *(size_t *)e = strlen(extensions) + 1;
        return 0;
    }
    return PASS_ON;
}

Word clCreateProgramWithSource(WORDS) {
    char *source = strndup(*(char **)c, *(size_t *)d);
    if (getenv("CARD_MISCOUNTS")) memcpy(strstr(source, "= tally[at];"), "=~tally[at];", 12);
    c = (Word)&source;
    return PASS_ON;
}
