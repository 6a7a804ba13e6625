#include "import/job.h"

#include <locale.h>
#include <stdalign.h>

#define JOB_MOST_WORK ((int64_t)256 * MC_MAX_PIXELS)
#define JOB_BLOCK ((size_t)1 << 15)

/* It heads a block of the job's memory, or else stands for `thing`. */
typedef struct mc__owned {
    alignas(max_align_t) struct mc__owned *next;
    void *thing;
    void (*release)(void *);
} mc__owned;

static void job_try(mc__job *job, void (*work)(mc__job *, void *), void *context)
{
    if (setjmp(job->way_out) != 0)
        return;
    job->memo_index = mc__own_json(job, json_object());
    work(job, context);
}

mc_status mc__job_run(mc__job *job, void (*work)(mc__job *, void *), void *context)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        return MC_FAIL(job->error, MC_ERROR_MEMORY, "%s: out of memory", job->file);
    locale_t usual = uselocale(plain);
    job_try(job, work, context);
    uselocale(usual);
    freelocale(plain);

    for (mc__owned *owned = job->owned, *next; owned; owned = next) {
        next = owned->next;
        if (owned->release)
            owned->release(owned->thing);
        mc__release(job->allocator, owned);
    }
    mc__release(job->allocator, job->memos);
    return job->status;
}

void mc__refuse(mc__job *job, mc_status status, const char *format, ...)
{
    mc_error cause;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause.message, sizeof cause.message, format, arguments);
    va_end(arguments);
    job->status = MC_FAIL(job->error, status, "%s%s%s%s", job->file, job->file[0] ? ": " : "",
                          cause.message, job->advice ? job->advice : "");
    longjmp(job->way_out, 1);
}

void mc__need(mc__job *job, bool worked)
{
    if (!worked)
        mc__refuse(job, MC_ERROR_MEMORY, "out of memory");
}

void mc__count_memory(mc__job *job, double bytes)
{
    if ((double)job->bytes_held + bytes > MC_MOST_BYTES_HELD)
        mc__refuse(job, MC_ERROR_LIMIT,
                   "its tiles, objects and images take more than the limit of %d MiB",
                   MC_MOST_BYTES_HELD >> 20);
    job->bytes_held += (int64_t)bytes;
}

void *mc__own(mc__job *job, void *thing, void (*release)(void *))
{
    mc__owned *owned = thing ? mc__allocate(job->allocator, 1, sizeof *owned) : NULL;
    if (thing && !owned)
        release(thing);
    mc__need(job, owned != NULL);
    *owned = (mc__owned){job->owned, thing, release};
    job->owned = owned;
    return thing;
}

static void job_release_json(void *value)
{
    json_decref(value);
}

json_t *mc__own_json(mc__job *job, json_t *value)
{
    return mc__own(job, value, job_release_json);
}

static char *job_add_block(mc__job *job, size_t size)
{
    mc__owned *block = mc__allocate(job->allocator, 1, sizeof *block + size);
    mc__need(job, block != NULL);
    block->next = job->owned;
    job->owned = block;
    return (char *)(block + 1);
}

void *mc__take(mc__job *job, size_t count, size_t size)
{
    mc__count_memory(job, (double)count * (double)size + alignof(max_align_t));
    size_t bytes = (count * size / alignof(max_align_t) + 1) * alignof(max_align_t);
    if (bytes > JOB_BLOCK / 4)
        return job_add_block(job, bytes);
    if (bytes > job->spare_size) {
        job->spare = job_add_block(job, JOB_BLOCK);
        job->spare_size = JOB_BLOCK;
    }
    job->spare_size -= bytes;
    return job->spare + job->spare_size;
}

char *mc__print(mc__job *job, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    mc__need(job, length >= 0);
    char *text = mc__take(job, (size_t)length + 1, 1);
    va_start(arguments, format);
    (void)vsnprintf(text, (size_t)length + 1, format, arguments);
    va_end(arguments);
    return text;
}

static void job_release_mask(void *mask)
{
    mc_mask_destroy(mask);
}

mc_mask *mc__own_mask(mc__job *job, mc_mask *mask)
{
    mc__own(job, mask, job_release_mask);
    mc__count_memory(job, (double)mc_mask_memory_size(mask));
    return mask;
}

mc_mask *mc__take_mask(mc__job *job, int32_t width, int32_t height)
{
    mc_mask *mask;
    if (mc_mask_create(width, height, job->allocator, &mask) == MC_ERROR_LIMIT)
        mc__refuse(job, MC_ERROR_LIMIT, "a tile of %ldx%ld is larger than a map may be",
                   (long)width, (long)height);
    return mc__own_mask(job, mask);
}

static void job_release_settings(void *settings)
{
    mc_settings_destroy(settings);
}

mc_settings *mc__take_settings(mc__job *job)
{
    mc_settings *settings;
    (void)mc_settings_create(job->allocator, &settings);
    return mc__own(job, settings, job_release_settings);
}

void **mc__memo(mc__job *job, const char *format, ...)
{
    char key[8192]; /* room for any path; longer keys are told apart by their start */
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(key, sizeof key, format, arguments);
    va_end(arguments);
    const json_t *known = json_object_get(job->memo_index, key);
    if (known)
        return job->memos[json_integer_value(known)];

    mc__count_memory(job, 128.0 + (double)strlen(key));
    void ***memos = mc__grow(job->allocator, job->memos, &job->memo_capacity, job->memo_count + 1,
                             sizeof *memos);
    mc__need(job, memos != NULL);
    job->memos = memos;
    memos[job->memo_count] = MC_NEW(job, void *);
    mc__need(job,
             json_object_set_new_nocheck(job->memo_index, key, json_integer(job->memo_count)) == 0);
    return memos[job->memo_count++];
}

void mc__charge(mc__job *job, double work)
{
    if ((double)job->work + work > (double)JOB_MOST_WORK)
        mc__refuse(job, MC_ERROR_LIMIT,
                   "its shapes are more work than the limit, which is to fill the largest map %d "
                   "times",
                   (int)(JOB_MOST_WORK / MC_MAX_PIXELS));
    job->work += (int64_t)work;
}

void mc__tell(const mc__job *job, mc_import_note note)
{
    note.role = note.role ? note.role : "";
    if (job->listener)
        job->listener->hear(job->listener->context, &note);
}
