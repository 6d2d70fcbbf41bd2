/* Completion queues and their channels. */
#include "verbs.h"

#include <unistd.h>

enum { MOST_AT_ONCE = 64 };

struct ibv_comp_channel *ibv_create_comp_channel(struct ibv_context *context)
{
    ENTER;
    int fd = open_descriptor(SOCK_CLOEXEC);

    if (fd < 0)
        return NULL;
    struct ibv_comp_channel *channel = new_object(sizeof *channel);

    *channel = (struct ibv_comp_channel){.context = context, .fd = fd};
    return made(channel, TELL("create_comp_channel", ID(channel), ID(context), descriptor_id(fd)));
}

int ibv_destroy_comp_channel(struct ibv_comp_channel *channel)
{
    ENTER;
    int error = destroy("destroy_comp_channel", channel);

    if (!error)
        close(channel->fd);
    return error;
}

struct ibv_cq *ibv_create_cq(struct ibv_context *context, int depth, void *cq_context, struct ibv_comp_channel *channel,
                             int vector)
{
    ENTER;
    struct ibv_cq *cq = new_object(sizeof(struct cq));

    *cq = (struct ibv_cq){.context = context, .channel = channel, .cq_context = cq_context, .cqe = depth};
    cq = made(cq, TELL("create_cq", ID(cq), ID(context), depth, ID(channel), vector));
    if (cq && channel)
        channel->refcnt++;
    return cq;
}

int ibv_resize_cq(struct ibv_cq *cq, int depth)
{
    ENTER;
    /* The adapter gets to what has been posted first, as it would in the time of a system call. */
    tick(COST_EXCHANGE);
    int error = TELL("resize_cq", ID(cq), depth);

    cq->cqe = error ? cq->cqe : depth;
    return with_errno(error);
}

int ibv_destroy_cq(struct ibv_cq *verbs)
{
    ENTER;
    struct cq *cq = (struct cq *)verbs;
    int error = destroy("destroy_cq", cq);

    if (error)
        return error;
    cq->empty_at = 0;
    if (verbs->channel)
        verbs->channel->refcnt--;
    await_acknowledgements(&verbs->comp_events_completed, cq->events_given);
    await_acknowledgements(&verbs->async_events_completed, cq->async_events_given);
    return 0;
}

int ibv_get_cq_event(struct ibv_comp_channel *channel, struct ibv_cq **cq, void **cq_context)
{
    ENTER;
    struct message m;

    if (fail_with(take_event(&m, "get_cq_event", channel, channel->fd, NULL)))
        return -1;
    *cq = POINTER(get(&m));
    *cq_context = (*cq)->cq_context;
    ((struct cq *)*cq)->events_given++;
    unacknowledged.completions++;
    return 0;
}

void ibv_ack_cq_events(struct ibv_cq *cq, unsigned count)
{
    ENTER;
    cq->comp_events_completed += count;
    unacknowledged.completions -= (int)count;
    wake(&cq->comp_events_completed, true);
}

static int req_notify_cq(struct ibv_cq *cq, int solicited_only)
{
    ENTER_AS("ibv_req_notify_cq");
    return TELL("req_notify_cq", ID(cq), solicited_only);
}

static void get_completion(struct message *m, struct ibv_wc *wc)
{
    *wc = (struct ibv_wc){0};
    wc->wr_id = get(m);
    wc->status = get(m);
    wc->vendor_err = get(m);
    wc->qp_num = get(m);
    wc->opcode = get(m);
    wc->byte_len = get(m);
    wc->wc_flags = get(m);
    wc->invalidated_rkey = get(m);
    wc->imm_data = wc->wc_flags & IBV_WC_WITH_IMM ? htobe32(wc->imm_data) : wc->imm_data;
    wc->src_qp = get(m);
    wc->slid = get(m);
    wc->sl = get(m);
}

static int poll_cq(struct ibv_cq *verbs, int room, struct ibv_wc *wcs)
{
    ENTER_AS("ibv_poll_cq");
    struct cq *cq = (struct cq *)verbs;
    struct message m;
    int found = 0;

    if (!simulated())
        return -ENODEV;
    while (found < room) {
        int asked = room - found < MOST_AT_ONCE ? room - found : MOST_AT_ONCE;

        if (cq->empty_at != shared->completions + 1) {
            int error = ASK(&m, "poll_cq", ID(cq), asked);

            if (error)
                return -error;
        } else if (found || !look_at_empty_cq(&m, cq, asked)) {
            break;
        }
        int count = (int)get(&m);
        cq->empty_at = count < asked ? shared->completions + 1 : 0;
        while (count--)
            get_completion(&m, &wcs[found++]);
    }
    if (found)
        progress();
    else if (room <= 0)
        polled_in_vain(COST_LOCAL);
    return found;
}

static int next_poll(struct ibv_cq_ex *ex)
{
    ENTER_AS("ibv_next_poll");
    struct cq *cq = (struct cq *)ex;
    int found = poll_cq(ibv_cq_ex_to_cq(ex), 1, &cq->current);

    ex->status = cq->current.status;
    ex->wr_id = cq->current.wr_id;
    if (found < 0)
        return -found;
    return found ? 0 : ENOENT;
}

static int start_poll(struct ibv_cq_ex *cq, struct ibv_poll_cq_attr *attributes)
{
    ENTER_AS("ibv_start_poll");
    return attributes->comp_mask ? EINVAL : next_poll(cq);
}

static void end_poll(struct ibv_cq_ex *cq)
{
    (void)cq;
}

#define READER(type, field) \
    static type read_##field(struct ibv_cq_ex *cq) \
    { \
        return ((struct cq *)cq)->current.field; \
    }

READER(enum ibv_wc_opcode, opcode)
READER(uint32_t, vendor_err)
READER(uint32_t, byte_len)
READER(__be32, imm_data)
READER(uint32_t, qp_num)
READER(uint32_t, src_qp)
READER(unsigned, wc_flags)
READER(uint32_t, slid)
READER(uint8_t, sl)
READER(uint8_t, dlid_path_bits)

static struct ibv_cq_ex *create_cq_ex(struct ibv_context *context, struct ibv_cq_init_attr_ex *wanted)
{
    ENTER_AS("ibv_create_cq_ex");
    uint32_t flags = wanted->comp_mask & IBV_CQ_INIT_ATTR_MASK_FLAGS ? wanted->flags : 0;

    if ((wanted->wc_flags & ~(uint64_t)IBV_WC_STANDARD_FLAGS) || (wanted->comp_mask & ~IBV_CQ_INIT_ATTR_MASK_FLAGS) ||
        (flags & ~IBV_CREATE_CQ_ATTR_SINGLE_THREADED)) {
        unsupported("ibv_create_cq_ex, with timestamps, tags, a parent domain or overruns ignored,");
        return NULL;
    }
    struct ibv_cq_ex *cq =
        (void *)ibv_create_cq(context, (int)wanted->cqe, wanted->cq_context, wanted->channel, (int)wanted->comp_vector);

    if (cq) {
        cq->start_poll = start_poll;
        cq->next_poll = next_poll;
        cq->end_poll = end_poll;
        cq->read_opcode = read_opcode;
        cq->read_vendor_err = read_vendor_err;
        cq->read_byte_len = read_byte_len;
        cq->read_imm_data = read_imm_data;
        cq->read_qp_num = read_qp_num;
        cq->read_src_qp = read_src_qp;
        cq->read_wc_flags = read_wc_flags;
        cq->read_slid = read_slid;
        cq->read_sl = read_sl;
        cq->read_dlid_path_bits = read_dlid_path_bits;
    }
    return cq;
}

void offer_cqs(struct verbs_context *context)
{
    context->context.ops.poll_cq = poll_cq;
    context->context.ops.req_notify_cq = req_notify_cq;
    context->create_cq_ex = create_cq_ex;
}
