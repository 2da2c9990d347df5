<script lang="ts">
  import type { HTMLTextareaAttributes } from 'svelte/elements';
  import { useField } from './field.ts';

  interface Props extends HTMLTextareaAttributes {
    value?: string;
    mono?: boolean;
  }

  let { value = $bindable(), mono = false, class: className, ...rest }: Props = $props();

  const field = useField();
</script>

<textarea
  bind:value
  class={['control', { mono }, className]}
  rows="3"
  spellcheck="false"
  {...field()}
  {...rest}></textarea>

<style>
  textarea {
    display: block;
    height: auto;
    padding-block: 5px;
    resize: vertical;
  }
</style>
