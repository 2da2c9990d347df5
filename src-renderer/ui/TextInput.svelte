<script lang="ts" generics="Value extends string | number | null | undefined">
  import type { HTMLInputAttributes } from 'svelte/elements';
  import { useField } from './field.ts';

  interface Props extends HTMLInputAttributes {
    value?: Value;
    mono?: boolean;
    element?: HTMLInputElement;
  }

  let {
    value = $bindable(),
    element = $bindable(),
    mono = false,
    class: className,
    ...rest
  }: Props = $props();

  const field = useField();
</script>

<input
  bind:this={element}
  bind:value
  class={['control', { mono }, className]}
  spellcheck="false"
  autocomplete="off"
  {...field()}
  {...rest}
/>
