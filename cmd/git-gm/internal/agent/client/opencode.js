// git gm init writes this plugin, and replaces any change to it. It hands OpenCode's events to
// "git-gm hook opencode". Where git-gm is missing or fails, OpenCode works as it does without the plugin.
import { execFile } from "node:child_process"
import { appendFileSync, mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"

// agents are by session. They outlive one load of the plugin: a prompt during its disposal loads it again.
const agents = new Map()

// "opencode run" quits as soon as its agent is idle, so there a stop is held while the plugin is disposed of.
const quitsWhenIdle = process.argv.includes("run") && !["-i", "--interactive", "--mini"].some((flag) => process.argv.includes(flag))

function ask(event) {
  return new Promise((resolve, reject) => {
    const options = { timeout: 60_000, windowsHide: true }
    const child = execFile("git-gm", ["hook", "opencode"], options, (error, stdout) => (error ? reject(error) : resolve(stdout)))
    child.stdin.on("error", reject)
    child.stdin.end(JSON.stringify(event))
  })
    .then((stdout) => ({ ...JSON.parse(stdout) }))
    .catch(() => ({}))
}

// safely keeps a fault of the plugin out of the agent's way.
const safely = (hook) => (input, output) => hook(input, output).catch(() => {})

export const GitGm = async ({ client, directory }) => {
  // send keeps one agent's events in order: OpenCode does not wait for those that it only announces.
  function send(agent, name, fields) {
    const event = {
      hook_event_name: name,
      session_id: agent.id,
      parent_session_id: agent.parent,
      agent_type: agent.parent && agent.message.agent,
      permission_mode: agent.message.agent === "plan" ? "plan" : "default",
      model: agent.message.model?.modelID,
      context_window: { context_window_size: agent.window },
      transcript_path: agent.folder && join(agent.folder, "usage.jsonl"),
      cwd: directory,
      ...fields,
    }
    agent.queue = agent.queue.then(() => ask(event))
    return agent.queue
  }

  function show(notice) {
    if (notice && quitsWhenIdle) console.error(notice)
    else if (notice) client.tui.showToast({ body: { message: notice, variant: "warning" } }).catch(() => {})
  }

  async function onMessage({ sessionID }, { message, parts }) {
    if (!agents.has(sessionID)) {
      const session = await client.session.get({ path: { id: sessionID } })
      const agent = { id: sessionID, parent: session.data?.parentID, directory, message, calls: new Set(), queue: Promise.resolve() }
      agents.set(sessionID, agent)
      const { context } = await send(agent, agent.parent ? "SubagentStart" : "SessionStart")
      if (context && parts.length > 0) {
        parts.push({ id: parts.at(-1).id + "gm", sessionID, messageID: message.id, type: "text", text: context, synthetic: true })
      }
    }
    Object.assign(agents.get(sessionID), { message, working: true, answer: undefined, said: "" })
  }

  async function onRequest({ sessionID, agent: kind, model }) {
    const agent = agents.get(sessionID)
    // Titles and summaries may come from another model.
    if (agent?.message.agent === kind) agent.window = model.limit.input || model.limit.context
  }

  function onAnswer(agent, answer) {
    agent.answer = answer
    const { input, output, reasoning, cache } = answer.tokens
    const tokens = input + output + reasoning + cache.read + cache.write
    if (tokens === 0) return
    agent.folder ??= mkdtempSync(join(tmpdir(), "git-gm-"))
    // After a summary the context is empty again.
    appendFileSync(join(agent.folder, "usage.jsonl"), JSON.stringify({ id: answer.id, tokens: answer.summary ? 0 : tokens }) + "\n")
  }

  async function beforeTool({ tool, sessionID, callID }, { args }) {
    const agent = agents.get(sessionID)
    if (!agent) return
    const { refusal } = await send(agent, "PreToolUse", { tool_name: tool, tool_input: args })
    if (refusal) throw new Error(refusal)
    agent.calls.add(callID)
  }

  async function afterTool({ tool, sessionID, callID, args }, result) {
    const agent = agents.get(sessionID)
    if (!agent) return
    agent.calls.delete(callID)
    const subagent = tool === "task" && !result?.metadata?.background && agents.get(result?.metadata?.sessionId)
    if (subagent) {
      await stop(subagent)
      if (subagent.wasHeld) result.output += `\n\ngit gm held its stop. It went on, and then answered:\n${subagent.said}`
      subagent.wasHeld = false
    }
    const { context } = await send(agent, "PostToolUse", { tool_name: tool, tool_input: args, tool_response: result?.output })
    const news = [agent.untold, context].filter(Boolean).join("\n")
    agent.untold = ""
    // A server's tool answers with a list.
    if (news && Array.isArray(result.content)) result.content.push({ type: "text", text: news })
    else if (news) result.output += "\n\n" + news
  }

  async function onFailedTool(agent, { tool, state }) {
    const { context } = await send(agent, "PostToolUseFailure", { tool_name: tool, tool_input: state.input, error: state.error })
    agent.untold = [agent.untold, context].filter(Boolean).join("\n")
  }

  // stop judges an idle agent once, however many wait for that.
  function stop(agent) {
    agent.stopping ??= hold(agent).finally(() => (agent.stopping = undefined))
    return agent.stopping
  }

  async function hold(agent) {
    while (agent.working) {
      agent.working = false
      const { error, finish } = agent.answer ?? {}
      // A person who has stopped the agent, or has denied it a tool, does not want it to go on.
      if (error?.name === "MessageAbortedError" && !agent.parent) return
      if (error) return show((await send(agent, "StopFailure")).notice)
      if (!finish || (finish === "tool-calls" && !agent.parent)) return
      const { refusal, notice } = await send(agent, agent.parent ? "SubagentStop" : "Stop", { last_assistant_message: agent.said })
      show(notice)
      if (!refusal) return
      if (agent.unattended) show(refusal)
      agent.wasHeld = true
      const { agent: kind, model } = agent.message
      const body = { agent: kind, model, variant: model?.variant, parts: [{ type: "text", text: refusal }] }
      await client.session.prompt({ path: { id: agent.id }, body })
    }
  }

  async function end(agent) {
    if (!agents.delete(agent.id)) return
    if (!agent.parent) show((await send(agent, "SessionEnd")).notice)
    if (agent.folder) rmSync(agent.folder, { recursive: true, force: true })
  }

  async function onEvent({ event: { type, properties } }) {
    const { part, info } = properties
    const agent = agents.get(properties.sessionID ?? part?.sessionID ?? info?.sessionID ?? info?.id)
    if (!agent) return
    const isRoot = !agent.parent
    if (type === "message.updated" && info.role === "assistant") onAnswer(agent, info)
    if (part?.type === "text" && part.time?.end) agent.said = part.text
    if (part?.state?.status === "error" && agent.calls.delete(part.callID)) await onFailedTool(agent, part)
    if (type === "session.compacted") await send(agent, "PostCompact")
    if (type === "session.idle" && !(isRoot && quitsWhenIdle)) await stop(agent)
    if (type === "session.deleted") await end(agent)
    // "opencode run" has stopped listening, and would leave the question open for ever.
    if (type === "permission.asked" && [...agents.values()].some((other) => other.unattended)) {
      await client.postSessionIdPermissionsPermissionId({ path: { id: agent.id, permissionID: properties.id }, body: { response: "reject" } })
    }
  }

  async function onDispose() {
    const own = () => [...agents.values()].filter((agent) => agent.directory === directory)
    for (const agent of own().filter((agent) => quitsWhenIdle && !agent.parent)) {
      agent.unattended = true
      await safely(stop)(agent)
    }
    await Promise.all(own().map(end))
  }

  return {
    "chat.message": safely(onMessage),
    "chat.params": safely(onRequest),
    "shell.env": safely(async ({ sessionID }, { env }) => sessionID && (env.OPENCODE_SESSION_ID = sessionID)),
    "tool.execute.before": beforeTool,
    "tool.execute.after": safely(afterTool),
    event: safely(onEvent),
    dispose: safely(onDispose),
  }
}
