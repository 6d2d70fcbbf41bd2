/* Shared receive queues and XRC domains. */
#include "verbs.h"

#include <fcntl.h>
#include <sys/stat.h>

static struct ibv_srq *create_srq_ex(struct ibv_context *context, struct ibv_srq_init_attr_ex *wanted)
{
    ENTER_AS("ibv_create_srq_ex");
    enum ibv_srq_type type = wanted->comp_mask & IBV_SRQ_INIT_ATTR_TYPE ? wanted->srq_type : IBV_SRQT_BASIC;
    uint32_t needed = IBV_SRQ_INIT_ATTR_PD | (type == IBV_SRQT_XRC ? IBV_SRQ_INIT_ATTR_XRCD | IBV_SRQ_INIT_ATTR_CQ : 0);

    if (type != IBV_SRQT_BASIC && type != IBV_SRQT_XRC)
        return made(NULL, unsupported("ibv_create_srq_ex, for tag matching,"));
    if ((wanted->comp_mask & needed) != needed)
        return made(NULL, EINVAL);
    struct srq *srq = new_object(sizeof *srq);
    struct message m;
    int error = ASK(&m, "create_srq", ID(srq), ID(wanted->pd), wanted->attr.max_wr, wanted->attr.max_sge,
                    type == IBV_SRQT_XRC, ID(wanted->xrcd), ID(wanted->cq));

    *srq = (struct srq){.verbs = {.context = context, .srq_context = wanted->srq_context, .pd = wanted->pd},
                        .number = get(&m),
                        .max_sge = wanted->attr.max_sge};
    return made(srq, error);
}

struct ibv_srq *ibv_create_srq(struct ibv_pd *pd, struct ibv_srq_init_attr *wanted)
{
    ENTER;
    struct ibv_srq_init_attr_ex all = {
        .srq_context = wanted->srq_context, .attr = wanted->attr, .comp_mask = IBV_SRQ_INIT_ATTR_PD, .pd = pd};

    return create_srq_ex(pd->context, &all);
}

int ibv_modify_srq(struct ibv_srq *srq, struct ibv_srq_attr *attributes, int mask)
{
    ENTER;
    return with_errno(TELL("modify_srq", ID(srq), !!(mask & IBV_SRQ_MAX_WR), attributes->max_wr,
                           !!(mask & IBV_SRQ_LIMIT), attributes->srq_limit));
}

int ibv_query_srq(struct ibv_srq *srq, struct ibv_srq_attr *attributes)
{
    ENTER;
    struct message m;

    polled_in_vain(COST_EXCHANGE);
    if (with_errno(ASK(&m, "query_srq", ID(srq))))
        return errno;
    attributes->max_wr = get(&m);
    attributes->srq_limit = get(&m);
    attributes->max_sge = ((struct srq *)srq)->max_sge;
    return 0;
}

static int get_srq_num(struct ibv_srq *srq, uint32_t *number)
{
    *number = ((struct srq *)srq)->number;
    return 0;
}

int ibv_destroy_srq(struct ibv_srq *srq)
{
    ENTER;
    int error = destroy("destroy_srq", srq);

    if (!error)
        await_acknowledgements(&srq->events_completed, ((struct srq *)srq)->events_given);
    return error;
}

/* Processes share a domain by opening the same file. */
static struct ibv_xrcd *open_xrcd(struct ibv_context *context, struct ibv_xrcd_init_attr *wanted)
{
    ENTER_AS("ibv_open_xrcd");
    struct stat file = {0};

    if (wanted->comp_mask != (IBV_XRCD_INIT_ATTR_FD | IBV_XRCD_INIT_ATTR_OFLAGS))
        return made(NULL, EINVAL);
    if (wanted->fd != -1 && fstat(wanted->fd, &file))
        return NULL;
    struct ibv_xrcd *xrcd = new_object(sizeof *xrcd);

    xrcd->context = context;
    return made(xrcd, TELL("open_xrcd", ID(xrcd), ID(context), file.st_dev, file.st_ino, !!(wanted->oflags & O_CREAT),
                           !!(wanted->oflags & O_EXCL)));
}

static int close_xrcd(struct ibv_xrcd *xrcd)
{
    ENTER_AS("ibv_close_xrcd");
    return destroy("close_xrcd", xrcd);
}

void offer_srqs(struct verbs_context *context)
{
    context->create_srq_ex = create_srq_ex;
    context->get_srq_num = get_srq_num;
    context->open_xrcd = open_xrcd;
    context->close_xrcd = close_xrcd;
}
