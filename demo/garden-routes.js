import { escapeHtml, page, redirect } from './layout.js';

const GUIDES = {
  Tomatoes: 'Sow indoors in March, plant out after the last frost, and give them full sun and even watering.',
  Basil: 'Wants warmth and sun. Pinch out the tips to keep it bushy; it grows well beside tomatoes.',
  Lettuce: 'Sow a short row every fortnight. In summer it prefers light shade and bolts when dry.',
  Mint: 'Thrives in shade and damp soil. Keep it in a pot, or it takes the whole bed.',
  Garlic: 'Plant cloves in October, since they need frost to split. Lift them when the leaves yellow.',
  'Runner beans': 'Sow in May at the foot of tall canes, in sun. Pick often and they crop until autumn.',
};

const WORKSHOPS = {
  compost: { title: 'Making compost', seats: 12 },
  seeds: { title: 'Saving seeds', seats: 8 },
  pruning: { title: 'Pruning fruit trees', seats: 0 },
};

const GUIDES_PER_PAGE = 4;

const back = '<nav><a href="/elements">Back to the form</a></nav>';
const linkTo = (title) => `<a href="/guides/${encodeURIComponent(title)}">${title}</a>`;

function guides({ query }) {
  const titles = Object.keys(GUIDES);
  const number = Math.max(parseInt(query.get('page')) || 1, 1);
  const items = titles
    .slice((number - 1) * GUIDES_PER_PAGE, number * GUIDES_PER_PAGE)
    .map((title) => `<li>${linkTo(title)}</li>`);
  const links = [
    number > 1 ? `<a rel="prev" href="/guides?page=${number - 1}">Previous</a>` : '',
    number * GUIDES_PER_PAGE < titles.length
      ? `<a rel="next" href="/guides?page=${number + 1}">Next</a>`
      : '',
  ];
  return page(
    'Growing guides',
    `<h1>Growing guides</h1><ul class="hits">${items.join('')}</ul><nav class="pagination" aria-label="Pages">${links.join('')}</nav>`,
  );
}

const guide = ({ params: { title } }) =>
  Object.hasOwn(GUIDES, title)
    ? page(title, `<h1>${title}</h1><p class="lead">${GUIDES[title]}</p>`)
    : page('Not found', '<h1>There is no such guide</h1>', 404);

function search({ query }) {
  const asked = query.get('q')?.trim() ?? '';
  const words = asked.toLowerCase().split(/\s+/);
  const hits = Object.entries(GUIDES).filter((guide) =>
    words.every((word) => guide.join(' ').toLowerCase().includes(word)),
  );
  const items = hits.map(([title, advice]) => `<li>${linkTo(title)}: ${advice}</li>`).join('');
  const found = hits.length
    ? `<ul class="hits">${items}</ul>`
    : '<p>Nothing found. Try "sun", "shade" or "frost".</p>';
  return page('Search', `<h1>Guides about “${escapeHtml(asked)}”</h1>${found}`);
}

/** A plain server-rendered site that knows nothing of agents. */
export function gardenRoutes() {
  const bookings = [];

  function refusalOf({ email, workshop, seats }) {
    if (!/^[^@\s]+@[^@\s]+$/.test(email)) return [422, 'Give an email address.'];
    if (!Object.hasOwn(WORKSHOPS, workshop)) return [422, 'Choose a workshop.'];
    if (![1, 2, 3, 4].includes(seats)) return [422, 'Book 1 to 4 seats.'];
    const { title, seats: room } = WORKSHOPS[workshop];
    const others = bookings.filter((booking) => booking.workshop === workshop);
    if (others.some((booking) => booking.email === email)) {
      return [409, `${email} already has a booking for ${title}.`];
    }
    const left = others.reduce((free, booking) => free - booking.seats, room);
    if (seats > left) {
      return [409, left ? `Seats left for ${title}: ${left}.` : `${title} is full. Choose another workshop.`];
    }
  }

  return {
    'GET /search': search,
    'GET /guides': guides,
    'GET /guides/:title': guide,

    'POST /bookings'({ body }) {
      const form = new URLSearchParams(body);
      const booking = {
        email: form.get('email')?.toLowerCase() ?? '',
        workshop: form.get('workshop'),
        seats: Number(form.get('seats')),
      };
      const [status, reason] = refusalOf(booking) ?? [];
      if (status) {
        return page(
          'Not booked',
          `<h1>Not booked</h1><p class="error">${escapeHtml(reason)}</p>${back}`,
          status,
        );
      }
      return redirect(`/bookings/${bookings.push(booking)}`);
    },

    'GET /bookings/:number'({ params }) {
      const booking = bookings[Number(params.number) - 1];
      if (!booking) return page('Not found', `<h1>There is no such booking</h1>${back}`, 404);
      const seats = booking.seats === 1 ? '1 seat' : `${booking.seats} seats`;
      return page(
        'Booked',
        `<h1>Booked</h1><p class="notice">You have ${seats} for ${WORKSHOPS[booking.workshop].title}.</p>${back}`,
      );
    },
  };
}
