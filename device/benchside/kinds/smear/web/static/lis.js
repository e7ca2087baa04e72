// The buttons that resend, release or discard a message to the LIS, or remove an order.

import { sendPost, showToast } from "./page.js";

document.addEventListener("click", async ({ target: button }) => {
  const { lis: path, question } = button.dataset ?? {};
  if (!path || (question && !confirm(question))) return;
  button.disabled = true;
  try {
    await sendPost(`/lis/${path}`);
    location.reload();
  } catch (error) {
    showToast(error.message);
    button.disabled = false;
  }
});
