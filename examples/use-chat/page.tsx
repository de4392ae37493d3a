import { useChat } from "@ai-sdk/react";
import { lastAssistantMessageIsCompleteWithApprovalResponses } from "ai";
import type { ReactNode } from "react";
import { createRoot } from "react-dom/client";
import type { ShopMessage } from "./tools.js";

interface PartProps {
  part: ShopMessage["parts"][number];
  respond(answer: { id: string; approved: boolean }): unknown;
}

/** Each `input` and `output` here has the type of the tool's own function, as JSON. */
function Part({ part, respond }: PartProps): ReactNode {
  if (part.type === "text") return <p>{part.text}</p>;
  if (part.type === "tool-getOrder" && part.state === "output-available") {
    return <p>{`${part.output.item}, ordered on ${part.output.placed.slice(0, 10)}`}</p>;
  }
  if (part.type === "tool-trackParcel" && part.state === "output-available") {
    return <p aria-busy={part.preliminary}>The parcel is at {part.output.place}</p>;
  }
  if (part.type !== "tool-refund") return null;
  if (part.state === "output-available") return <p>Refunded {part.output.cents} cents</p>;
  if (part.state === "output-denied") return <p>Not refunded</p>;
  if (part.state !== "approval-requested") return null;
  const { id } = part.approval;
  return (
    <p>
      Refund {part.input.orderId} to your {part.input.to}?{" "}
      <button type="button" onClick={() => respond({ id, approved: true })}>
        Approve
      </button>{" "}
      <button type="button" onClick={() => respond({ id, approved: false })}>
        Deny
      </button>
    </p>
  );
}

function Chat(): ReactNode {
  const { messages, sendMessage, addToolApprovalResponse, error } = useChat<ShopMessage>({
    sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithApprovalResponses,
  });
  return (
    <main>
      {messages.map(({ id, parts }) =>
        parts.map((part, index) => <Part key={`${id}-${index}`} part={part} respond={addToolApprovalResponse} />),
      )}
      {error && <p role="alert">{error.message}</p>}
      <form action={(form) => void sendMessage({ text: String(form.get("text")) })}>
        <input name="text" aria-label="Message" placeholder="Where is order A-1?" />
      </form>
    </main>
  );
}

createRoot(document.body.appendChild(document.createElement("div"))).render(<Chat />);
