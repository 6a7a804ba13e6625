#include "verify/answers/review.h"

/* Timing gives the goals other routes, which the others go by. Looking for breaks changes the
 * search's nodes. */
static const mc__question *const review_questions[] = {
    &mc__question_of_timing, &mc__question_of_routes, &mc__question_of_needs,
    &mc__question_of_items, &mc__question_of_breaks};

void mc__review_close(mc__review *review)
{
    if (!review->work)
        return;
    const mc__question *question = review_questions[review->question];
    if (question->close)
        question->close(review->work);
    mc__release(&review->task->budget.allocator, review->work);
    review->work = NULL;
}

/* False if the question is not asked. */
static bool review_begin_question(mc__review *review, const mc__question *question)
{
    mc__budget *budget = &review->task->budget;
    int64_t effort = question->effort(review), left = budget->states - budget->spent;
    if (effort == 0)
        return false;
    review->until = budget->spent + (effort < left ? effort : left);
    review->work = mc__allocate(&budget->allocator, 1, question->size);
    return mc__review_check(review, review->work ? MC_OK : MC_ERROR_MEMORY);
}

bool mc__review_advance(mc__review *review)
{
    mc__budget *budget = &review->task->budget;
    const mc__question *question = review_questions[review->question];
    if (review->work || review_begin_question(review, question)) {
        bool cut = budget->exhausted || budget->spent >= review->until;
        if (!cut && question->advance(review, review->work))
            return review->status == MC_OK;
        review->report->out_of_budget |=
            (cut || budget->exhausted) && question->effort(review) == MC_REQUIRED;
    }
    mc__review_close(review);
    budget->exhausted = false;
    return review->status == MC_OK && ++review->question < MC_COUNT(review_questions);
}
