// gatehouse init wrote this plugin, and writes it again after an upgrade. It holds no rules:
// it hands OpenCode's events to hookshim, and carries out the replies.
import { spawn } from "node:child_process"
import { fileURLToPath } from "node:url"

// prettier-ignore
const settings = SETTINGS
// End of the settings.

const shell = process.platform === "win32" ? ["powershell", "-NoProfile", "-Command"] : ["sh", "-c"]
const root = fileURLToPath(new URL("../..", import.meta.url))

// A hook that is missing, fails or is too slow gives an empty reply, which blocks nothing.
function runHook({ command, timeout }, payload) {
  return new Promise((resolve) => {
    const options = { cwd: root, timeout, stdio: ["pipe", "pipe", "ignore"], windowsHide: true }
    const child = spawn(shell[0], [...shell.slice(1), command], options)
    let output = ""
    child.stdout.setEncoding("utf8").on("data", (text) => (output += text))
    child.on("error", () => resolve(""))
    child.on("close", () => resolve(output))
    child.stdin.on("error", () => {})
    child.stdin.end(JSON.stringify(payload))
  })
    .then(JSON.parse)
    .catch(() => ({}))
}

export const Gatehouse = async ({ client, directory }) => {
  // For each session: whether it is new, its last prompt, and how its last turn ended.
  const sessions = new Map()
  function session(id) {
    if (!sessions.has(id)) sessions.set(id, {})
    return sessions.get(id)
  }

  // A subagent's session belongs to the conversation that started it.
  async function conversationOf(id) {
    session(id).info ??= (await client.session.get({ path: { id } }).catch(() => ({}))).data
    const parent = session(id).info?.parentID
    return parent ? conversationOf(parent) : id
  }

  // A new toast takes the place of the last, so it repeats those whose time is not up.
  const toastDuration = 20_000
  let toasts = []
  async function toast(text) {
    toasts = toasts.filter((shown) => shown.until > Date.now() && shown.text !== text)
    toasts.push({ text, until: Date.now() + toastDuration })
    const message = toasts.map((shown) => shown.text).join("\n\n")
    await client.tui.showToast({ body: { message, variant: "info", duration: toastDuration } }).catch(() => {})
  }

  async function send(event, id, fields) {
    const selects = (group) => !group.matcher || new RegExp(group.matcher).test(fields.tool_name)
    const hook = settings.hooks[event]?.find(selects)?.hooks[0]
    if (!hook) return {}
    const conversation = await conversationOf(id)
    const subagent = conversation === id ? undefined : id
    const payload = { hook_event_name: event, session_id: conversation, agent_id: subagent, cwd: directory, ...fields }
    const reply = await runHook(hook, payload)
    const notice = reply.systemMessage
    if (notice) await toast(notice)
    return { block: reply.decision && reply.reason, context: reply.hookSpecificOutput?.additionalContext, notice }
  }

  // OpenCode cannot hold a stop, so a blocked one is answered with a new prompt.
  async function stop(id) {
    const state = session(id)
    const { prompt, held, failed } = state
    state.prompt = undefined
    if (!prompt || failed || (await conversationOf(id)) !== id) return
    const { block, notice } = await send("session.idle", id, { stop_hook_active: held, permission_mode: prompt.agent })
    const { agent, model } = prompt
    if (block) {
      state.held = true
      const parts = [{ type: "text", text: block, synthetic: true }]
      await client.session.promptAsync({ path: { id }, body: { agent, model, parts } })
    } else if (notice) {
      // The person may have looked away. An ignored part stays in the conversation, and no model is given it.
      const parts = [{ type: "text", text: notice, ignored: true }]
      await client.session.prompt({ path: { id }, body: { agent, model, parts, noReply: true } }).catch(() => {})
    }
  }

  return {
    async config(config) {
      const { command, args } = settings.mcpServers.gatehouse
      config.mcp ??= {}
      config.mcp.gatehouse ??= { type: "local", command: [command, ...args], timeout: TOOL_TIMEOUT }
    },

    async event({ event: { type, properties } }) {
      if (type === "session.created") session(properties.info.id).isNew = true
      if (type === "session.error") session(properties.sessionID).failed = true
      if (type === "session.idle") await stop(properties.sessionID)
    },

    async "chat.message"({ sessionID }, { message, parts }) {
      if (parts.every((part) => part.ignored)) return
      const state = session(sessionID)
      state.prompt = message
      state.failed = false
      const typed = parts.filter((part) => part.type === "text" && !part.synthetic)
      if (typed.length === 0) return
      state.held = false
      const replies = []
      if (!state.started && (await conversationOf(sessionID)) === sessionID) {
        state.started = true
        replies.push(await send("session.created", sessionID, { source: state.isNew ? "startup" : "resume" }))
      }
      replies.push(await send("chat.message", sessionID, { prompt: typed.map((part) => part.text).join("\n") }))
      const text = replies.flatMap((reply) => reply.context ?? []).join("\n\n")
      // Parts are ordered by their ids.
      const id = parts.at(-1).id + "g"
      if (text) parts.push({ id, sessionID, messageID: message.id, type: "text", text, synthetic: true })
    },

    async "tool.execute.before"({ tool, sessionID, callID }, { args }) {
      const call = { tool_name: tool, tool_use_id: callID, tool_input: args }
      const { block } = await send("tool.execute.before", sessionID, call)
      if (block) throw new Error(block)
    },

    async "tool.execute.after"({ tool, sessionID, callID, args }, result) {
      const call = { tool_name: tool, tool_use_id: callID, tool_input: args, tool_response: result }
      const { block, context } = await send("tool.execute.after", sessionID, call)
      const text = block || context
      if (!text) return
      // An MCP server's result is a list of parts.
      if (result.content) result.content.push({ type: "text", text })
      else result.output += "\n\n" + text
    },
  }
}
