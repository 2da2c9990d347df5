<script lang="ts">
  import { call } from '#renderer/api/client.ts';
  import { attempt, Button, copyText, Section } from '#renderer/ui/index.ts';

  async function copyDiagnostics() {
    const diagnostics = await attempt(() => call('app.doctor', {}));
    if (diagnostics) await copyText(JSON.stringify(diagnostics, null, 2));
  }
</script>

<Section title="Diagnostics">
  <p class="small muted">
    For a bug report: versions, the folders in use, problems with the set-up and the last faults. It
    holds no prompts, arguments or secrets.
  </p>
  <div><Button onclick={copyDiagnostics}>Copy diagnostics</Button></div>
</Section>
